//! GeoTIFF files and ESRI ASCII grids.

#![no_main]

use gridcount::{Encoding, Flow, FlowOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridcount_fuzz::briefly(|control| {
        assert!(Flow::read(bytes, FlowOptions::new(), control).is_err());
        let esri = FlowOptions::new().encoding(Encoding::Esri);
        let table = esri.directions([360, 315, 270, 225, 180, 135, 90, 4500]).unwrap();
        let mut options = [esri, table.pits(&[-2, 0, 1, 1000]).unwrap()].into_iter();
        let Some(flow) = options.find_map(|options| Flow::read(bytes, options, control).ok())
        else {
            return;
        };
        let ends = flow.summary();
        assert_eq!(ends.cells, ends.to_edge + ends.to_nodata + ends.to_pit + ends.to_loop);
        if let Ok((row, column)) = flow.cell_at(0.5, 0.5) {
            assert!(row < ends.rows && column < ends.columns);
        }
        // Writing is what interprets the georeferencing.
        for name in ["upstream.tif", "upstream.asc"] {
            flow.upstream()
                .signed(bytes.len() % 2 == 1)
                .write(gridcount_fuzz::file(name, b""), control)
                .ok();
        }
    });
});
