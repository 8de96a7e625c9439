use std::fs;
use std::io::Cursor;

use tiff_core::{ByteOrder, Compression, Predictor, Tag, TagValue};
use tiff_writer::{ImageBuilder, TiffVariant, TiffWriteSample, TiffWriter, WriteOptions};

use super::read_geotiff::GDAL_NODATA;
use super::*;
use crate::number::Random;
use crate::{Encoding, ErrorKind, Flow, FlowOptions, Layer};

const ROWS: usize = 37;
const COLUMNS: usize = 41;
const HEADER: &str =
    "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value -9\n";

fn esri() -> FlowOptions {
    FlowOptions::new().encoding(Encoding::Esri)
}

fn flow(bytes: impl AsRef<[u8]>) -> Result<Flow> {
    Flow::read(bytes.as_ref(), esri(), &Control::new().memory(1 << 26))
}

fn nodata_tag(text: &str) -> Tag {
    Tag::new(GDAL_NODATA, TagValue::Ascii(text.into()))
}

/// Codes with 99 for nodata, which fills the first tile of 16×16.
fn codes() -> Vec<u8> {
    let mut random = Random::new(1);
    let mut pick = || [0, 1, 2, 4, 8, 16, 32, 64, 128, 99][random.below(10) as usize];
    let is_blank = |cell| cell / COLUMNS < 16 && cell % COLUMNS < 16;
    (0..ROWS * COLUMNS).map(|cell| if is_blank(cell) { 99 } else { pick() }).collect()
}

/// `codes()` in strips of 5 rows, or in tiles of which the first is left out.
fn tiff<T: TiffWriteSample + From<u8>>(
    is_tiled: bool,
    options: WriteOptions,
    adjust: impl FnOnce(ImageBuilder) -> ImageBuilder,
) -> Vec<u8> {
    let image = ImageBuilder::new(COLUMNS as u32, ROWS as u32).sample_type::<T>();
    let image = adjust(if is_tiled { image.tiles(16, 16) } else { image.strips(5) });
    let mut writer = TiffWriter::new(Cursor::new(Vec::new()), options).unwrap();
    let (image, codes) = (writer.add_image(image).unwrap(), codes());
    let tile = |tile: usize| {
        let cell = |at: usize| (tile / 3 * 16 + at / 16) * COLUMNS + tile % 3 * 16 + at % 16;
        (0..256).map(|at| codes.get(cell(at)).copied().unwrap_or(0)).collect()
    };
    let strips = codes.chunks(5 * COLUMNS).map(Vec::from);
    let blocks: Vec<Vec<u8>> = if is_tiled { (0..9).map(tile).collect() } else { strips.collect() };
    for (index, block) in blocks.into_iter().enumerate() {
        match index {
            0 if is_tiled => writer.write_block_sparse(&image, 0),
            _ => writer.write_block(
                &image,
                index,
                &block.into_iter().map(T::from).collect::<Vec<_>>(),
            ),
        }
        .unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn every_sort_of_tiff_gives_the_same_counts() {
    let expected =
        Flow::from_codes(&codes(), COLUMNS, esri().nodata(99.0), &Control::new()).unwrap();
    for compression in
        [Compression::None, Compression::Lzw, Compression::Deflate, Compression::Lerc]
    {
        for (is_tiled, byte_order, variant) in [
            (false, ByteOrder::LittleEndian, TiffVariant::Classic),
            (true, ByteOrder::BigEndian, TiffVariant::BigTiff),
        ] {
            let options = || WriteOptions { byte_order, variant };
            let plain = |image: ImageBuilder| image.compression(compression).tag(nodata_tag("99"));
            let predicted = |image| match compression {
                Compression::Lzw | Compression::Deflate => {
                    plain(image).predictor(Predictor::Horizontal)
                }
                _ => plain(image),
            };
            for file in [
                tiff::<u8>(is_tiled, options(), plain),
                tiff::<i16>(is_tiled, options(), predicted),
                tiff::<u32>(is_tiled, options(), predicted),
                tiff::<f32>(is_tiled, options(), plain),
                tiff::<f64>(is_tiled, options(), plain),
            ] {
                assert_eq!(flow(file).unwrap().upstream().values(), expected.upstream().values());
            }
        }
    }
}

#[test]
fn the_option_replaces_the_tag_and_an_untagged_gap_is_zeros() {
    let tagged = tiff::<u8>(false, WriteOptions::auto(), |image| image.tag(nodata_tag("99")));
    let error = Flow::read(&tagged[..], esri().nodata(0.0), &Control::new()).unwrap_err();
    assert!(error.to_string().starts_with("the value 99, first at row 0, column 0,"));
    let untagged = tiff::<u8>(true, WriteOptions::auto(), |image| image);
    let flow = Flow::read(&untagged[..], esri().nodata(99.0), &Control::new()).unwrap();
    assert_eq!(flow.steps(&Control::new()).unwrap().values()[..16], [0; 16]);
}

#[test]
fn a_cut_or_damaged_tiff_never_panics() {
    let deflated =
        |image: ImageBuilder| image.compression(Compression::Deflate).tag(nodata_tag("99"));
    for file in [false, true].map(|is_tiled| tiff::<u8>(is_tiled, WriteOptions::auto(), deflated)) {
        for length in (0..file.len() - 1).step_by(7) {
            assert_eq!(flow(&file[..length]).unwrap_err().kind(), ErrorKind::Input, "{length}");
        }
        // The directory is at the end.
        for (at, byte) in (file.len() - 300..file.len()).flat_map(|at| [(at, 0), (at, 0xff)]) {
            let mut damaged = file.clone();
            damaged[at] = byte;
            if let Err(error) = flow(damaged) {
                assert!(matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit), "{error}");
            }
        }
    }
}

#[test]
fn absurd_sizes_and_other_formats_are_refused_by_name() {
    let claiming = |image: ImageBuilder| {
        let mut writer = TiffWriter::new(Cursor::new(Vec::new()), WriteOptions::auto()).unwrap();
        let image = writer.add_image(image.sample_type::<u8>().strips(u32::MAX)).unwrap();
        writer.write_block_raw(&image, 0, &[1; 12]).unwrap();
        writer.finish().unwrap().into_inner()
    };
    for (file, message) in [
        (claiming(ImageBuilder::new(65_535, 65_537)), "65537×65535 cells are past the limit"),
        (claiming(ImageBuilder::new(2, 2_147_483_647)), "out of memory for the grid"),
        (claiming(ImageBuilder::new(1000, 1000)), "12 bytes cannot hold 1000×1000 cells"),
        (claiming(ImageBuilder::new(2, 2).samples_per_pixel(3)), "an image of 3 bands"),
        (b"ncols 1e30\nnrows 1e30\n1".into(), "past the limit"),
        (b"RUU CROSS SYSTEM".into(), "a PCRaster map is not supported"),
        (Vec::new(), "the file is empty"),
    ] {
        let error = flow(file).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn every_spelling_of_an_ascii_grid_is_the_same() {
    for text in [
        format!("{HEADER}1 1 4\n-9 1 0\n"),
        format!("\u{feff}{}\r\n 1.0\t1e0 +4\r\n\r\n-9.00 1 0\r\n\x1a", HEADER.to_uppercase()),
        format!("{HEADER}1 1\n4 -9\n1 0"),
        "nrows 2\rncols 3\rxllcenter 105,0\ryllcenter 205\rdx 10\rdy 10\rnodata_value nan\r1,1,4\rnan;1;0".into(),
    ] {
        let flow = flow(&text).unwrap();
        assert_eq!(flow.upstream().values(), [1, 2, 3, Layer::NODATA, 1, 5], "{text}");
        assert_eq!(flow.coordinates(0, 2), Some((125.0, 215.0)));
    }
}

#[test]
fn a_bad_ascii_grid_is_refused_with_its_place_and_cause() {
    for (text, message) in [
        (format!("{HEADER}1 1 4\n"), "the file is cut short: it has 3 values"),
        (format!("{HEADER}1 1 4\n1 1\n1"), "line 8, column 1: this row has length 2"),
        (format!("{HEADER}1 1 4\n1 1 1  8"), "line 8, column 8: there are more values"),
        (format!("{HEADER}1 1 4\n1 x 1"), "line 8, column 3: \"x\" is not a number"),
        (format!("{HEADER}ncols 3\n"), "line 7, column 1: ncols is given twice"),
        (HEADER.replace("nrows 2", "nrows 2.5"), "line 2, column 1: nrows must be a whole number"),
        (HEADER.replace("nrows 2", "nrows"), "line 2, column 6: nrows must be followed"),
        (HEADER.replace("nrows 2", ""), "the header has no nrows"),
        (HEADER.replace("cellsize 10", "") + "1 1 1 1 1 1", "the header needs"),
        ("1 1\n".into(), "line 1, column 1: this is neither"),
    ] {
        let error = flow(&text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn georeferencing_survives_both_formats() {
    let (folder, control) = (tempfile::tempdir().unwrap(), Control::new());
    let path = |name: &str| folder.path().join(name);
    // UTM zone 33 north, tied at the centre of the first cell.
    let keys = [1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 2, 3072, 0, 1, 32633];
    let file = tiff::<u8>(false, WriteOptions::auto(), |image| {
        (image.tag(nodata_tag("99")))
            .tag(Tag::new(33550, TagValue::Double(vec![10.0, 20.0, 0.0])))
            .tag(Tag::new(33922, TagValue::Double(vec![0.0, 0.0, 0.0, 500.0, 900.0, 0.0])))
            .tag(Tag::new(34735, TagValue::Short(keys.into())))
    });
    let source = flow(file).unwrap();
    assert_eq!(source.coordinates(1, 2), Some((520.0, 880.0)));
    for name in ["direct.tif", "text.asc"] {
        source.upstream().write(path(name), &control).unwrap();
    }
    let (_, from_text) = open(&path("text.asc"), None, &control).unwrap();
    let upstream = source.upstream();
    let output = Output { values: upstream.values(), columns: COLUMNS, georeference: &from_text };
    write(&path("back.tif"), &output, &control).unwrap();
    for name in ["direct.tif", "text.asc", "back.tif"] {
        let (_, georeference) = open(&path(name), None, &control).unwrap();
        assert_eq!(georeference.centre(1, 2), Some((520.0, 880.0)), "{name}");
        assert!(georeference.projection().unwrap().contains("UTM zone 33N"), "{name}");
    }
    let written = TiffFile::open(path("direct.tif")).unwrap().read_image::<u32>(0).unwrap();
    assert_eq!(written.as_slice().unwrap(), output.values);
    let text = fs::read_to_string(path("text.asc")).unwrap();
    let values = text
        .lines()
        .skip(7)
        .flat_map(str::split_whitespace)
        .map(|n| n.parse().unwrap_or(Layer::NODATA));
    assert!(values.eq(output.values.iter().copied()));
}

#[test]
fn a_world_file_may_rotate_a_tiff_but_not_an_ascii_grid() {
    let (folder, control) = (tempfile::tempdir().unwrap(), Control::new());
    let path = |name: &str| folder.path().join(name);
    fs::write(path("in.tif"), tiff::<u8>(false, WriteOptions::auto(), |image| image)).unwrap();
    fs::write(path("in.tfw"), "4\n3\n3\n-4\n100\n200\n").unwrap();
    let flow = Flow::open(path("in.tif"), esri().nodata(99.0), &control).unwrap();
    flow.upstream().write(path("out.tif"), &control).unwrap();
    assert_eq!(
        open(&path("out.tif"), None, &control).unwrap().1.centre(1, 1),
        Some((107.0, 199.0))
    );
    assert!(flow.upstream().write(path("out.asc"), &control).is_err());
    assert!(!path("out.asc").exists());
}

#[test]
fn an_auxiliary_file_gives_nodata_a_transform_and_a_crs() {
    let (folder, control) = (tempfile::tempdir().unwrap(), Control::new());
    let path = |name: &str| folder.path().join(name);
    let xml = "<PAMDataset><SRS>LOCAL_CS[&quot;site&quot;]</SRS>\
        <GeoTransform>1.0e2, 2, 0, 50, 0, -2</GeoTransform>\
        <PAMRasterBand band='1'><NoDataValue>9.9E+01</NoDataValue></PAMRasterBand></PAMDataset>";
    fs::write(path("in.tif"), tiff::<u8>(false, WriteOptions::auto(), |image| image)).unwrap();
    fs::write(path("in.tif.aux.xml"), xml).unwrap();
    let flow = Flow::open(path("in.tif"), esri(), &control).unwrap();
    assert_eq!(flow.upstream().values()[0], Layer::NODATA);
    flow.upstream().write(path("out.tif"), &control).unwrap();
    let (_, written) = open(&path("out.tif"), None, &control).unwrap();
    assert_eq!(written.centre(0, 0), Some((101.0, 49.0)));
    assert_eq!(written.projection(), Some("LOCAL_CS[\"site\"]"));
}
