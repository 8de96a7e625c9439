//! The `.aux.xml`, `.tfw` and `.prj` files beside a raster, in that order, separated by `|`.

#![no_main]

use gridcount::{Encoding, Flow, FlowOptions};
use gridcount_fuzz::{briefly, file};

const GRID: &[u8] = b"ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 16\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.split(|&byte| byte == b'|');
    for name in ["grid.asc.aux.xml", "grid.tfw", "grid.prj"] {
        file(name, parts.next().unwrap_or_default());
    }
    briefly(|control| {
        let options = FlowOptions::new().encoding(Encoding::Esri);
        let Ok(flow) = Flow::open(file("grid.asc", GRID), options, control) else { return };
        assert_eq!([flow.summary().rows, flow.summary().columns], [1, 2]);
        for name in ["upstream.tif", "upstream.asc"] {
            flow.upstream().write(file(name, b""), control).ok();
        }
    });
});
