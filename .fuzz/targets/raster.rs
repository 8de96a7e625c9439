//! GeoTIFF files and ESRI ASCII grids.

#![no_main]

use gridcount::{Encoding, Flow, FlowOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridcount_fuzz::briefly(|control| {
        assert!(Flow::read(bytes, FlowOptions::new(), control).is_err());
        let Ok(flow) = Flow::read(bytes, FlowOptions::new().encoding(Encoding::Esri), control)
        else {
            return;
        };
        let ends = flow.summary();
        assert_eq!(ends.cells, ends.to_edge + ends.to_nodata + ends.to_pit + ends.to_loop);
        // Writing is what interprets the georeferencing.
        for name in ["upstream.tif", "upstream.asc"] {
            flow.upstream().write(gridcount_fuzz::file(name, b""), control).ok();
        }
    });
});
