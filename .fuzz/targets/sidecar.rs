//! The `.aux.xml`, `.wld`, `.prj` and `.msk` files beside a raster, in that order, separated by
//! `|`. The mask comes last, since it is binary.

#![no_main]

use std::fs;

use gridcount::{Encoding, Flow, FlowOptions};
use gridcount_fuzz::{briefly, file};

const GRID: &[u8] = b"ncols 7\nnrows 6\n\
    1 1 1 1 1 1 4 1 1 1 1 1 1 4 1 1 1 1 1 1 4 1 1 1 1 1 1 4 1 1 1 1 1 1 4 1 1 1 1 1 1 16";
const TIFF: &[u8] = include_bytes!("../../tests/fixtures/reported/flow/mask-zeros.tif");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(4, |&byte| byte == b'|');
    for name in ["grid.aux.xml", "grid.wld", "grid.prj"] {
        file(name, parts.next().unwrap_or_default());
    }
    let mask = parts.next();
    let mask_file = file("grid.msk", mask.unwrap_or_default());
    if mask.is_none() {
        fs::remove_file(mask_file).unwrap();
    }
    briefly(|control| {
        let options = FlowOptions::new().encoding(Encoding::Esri);
        for raster in [GRID, TIFF] {
            let Ok(flow) = Flow::open(file("grid", raster), options, control) else { continue };
            assert_eq!([flow.summary().rows, flow.summary().columns], [6, 7]);
            assert!(flow.cell_at(0.5, 0.5).ok().is_none_or(|(row, column)| row < 6 && column < 7));
            for name in ["upstream.tif", "upstream.asc"] {
                flow.upstream().write(file(name, b""), control).ok();
            }
        }
    });
});
