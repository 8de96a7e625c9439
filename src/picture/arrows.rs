//! Draws a maze or a flow grid, each cell in the colour of its ending.
//!
//! A small grid shows its arrows. A large one is a map of at most 1200 pixels a side, in which a
//! pixel is the mean of its cells, darker where more cells drain through.

use super::canvas::{Colour, Picture, Point, rectangle};
use crate::arrows::{Ending, Flow, FlowSummary, Layer, Walk};
use crate::base::control::Control;
use crate::base::error::Result;

const MOST_PIXELS_A_SIDE: usize = 1200;
const LARGEST_CELL: usize = 40;
const SMALLEST_CELL_WITH_ARROW: usize = 12;

/// A map rings its cycles, which may be far smaller than a pixel, unless the rings would hide it.
const MOST_RINGS: u64 = 200;

const ON_CYCLE: Colour = Colour::INK;
const ON_WALK: Colour = Colour::YELLOW;

fn colour_of(ending: Ending) -> Colour {
    match ending {
        Ending::Edge => Colour::SKY_BLUE,
        Ending::Nodata => Colour::PURPLE,
        Ending::Pit => Colour::GREEN,
        Ending::Loop => Colour::ORANGE,
    }
}

impl Flow {
    /// Draws the cells in blue if they drain off the grid, purple onto nodata, green into a pit and
    /// orange into a cycle. Cycles are black, and `walk` is yellow.
    ///
    /// ```
    /// let control = gridcount::Control::new();
    /// let flow = gridcount::Maze::from_rows(["RL", "UD"], &control)?.flow(&control)?;
    /// assert!(flow.picture(None, &control)?.svg().starts_with("<svg"));
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    pub fn picture(&self, walk: Option<&Walk>, control: &Control) -> Result<Picture> {
        let FlowSummary { rows, columns, to_loop, .. } = self.summary();
        let colours = self.inherited(|ending| colour_of(ending).0, 0, control)?;
        let title = format!("{rows}×{columns} arrows; trapped in loops: {to_loop}");
        let drawing = Drawing { flow: self, rows, columns, colours: colours.values(), walk };
        match (MOST_PIXELS_A_SIDE / rows.max(columns)).min(LARGEST_CELL) {
            side @ SMALLEST_CELL_WITH_ARROW.. => Ok(drawing.with_arrows(title, side)),
            side => drawing.as_map(title, side.max(1), control),
        }
    }
}

struct Drawing<'a> {
    flow: &'a Flow,
    rows: usize,
    columns: usize,
    colours: &'a [u32],
    walk: Option<&'a Walk>,
}

impl Drawing<'_> {
    fn colour(&self, index: usize) -> Colour {
        match self.colours[index] {
            Layer::NODATA => Colour::PAPER,
            _ if self.flow.is_on_cycle(index) => ON_CYCLE,
            colour => Colour(colour),
        }
    }

    fn walked(&self) -> impl Iterator<Item = (usize, usize)> {
        let cells = self.walk.into_iter().flat_map(Walk::cells);
        cells.filter(|&(row, column)| row < self.rows && column < self.columns)
    }

    fn with_arrows(&self, title: String, side: usize) -> Picture {
        let mut picture =
            Picture::new(title, (self.columns * side) as u32, (self.rows * side) as u32);
        let mut colours: Vec<_> = (0..self.colours.len()).map(|index| self.colour(index)).collect();
        for index in self.walked().map(|(row, column)| row * self.columns + column) {
            if colours[index] != ON_CYCLE {
                colours[index] = ON_WALK;
            }
        }
        // A point of a cell, measured from its centre in cells, to the nearest tenth of a pixel.
        let point = |index: usize, [x, y]: Point| {
            let [left, top] =
                [index % self.columns, index / self.columns].map(|at| at as f32 + 0.5);
            [left + x, top + y].map(|at| (at * side as f32 * 10.0).round() / 10.0)
        };
        let endings = [Ending::Edge, Ending::Nodata, Ending::Pit, Ending::Loop].map(colour_of);
        for colour in endings.into_iter().chain([ON_CYCLE, ON_WALK]) {
            let cells = || (0..colours.len()).filter(|&index| colours[index] == colour);
            let squares = cells().map(|at| rectangle(point(at, [-0.5; 2]), point(at, [0.5; 2])));
            picture.fill(squares.collect(), colour);
            let signs = cells().map(|at| {
                sign(self.flow.arrow(at)).into_iter().map(|corner| point(at, corner)).collect()
            });
            picture.fill(
                signs.collect(),
                if colour == ON_CYCLE { Colour::PAPER } else { Colour::INK },
            );
        }
        picture
    }

    /// A tile of the map stands for `span`² cells and takes `side`² pixels. One of the two is 1.
    fn as_map(&self, title: String, side: usize, control: &Control) -> Result<Picture> {
        let span = self.rows.max(self.columns).div_ceil(MOST_PIXELS_A_SIDE);
        let (height, width) = (self.rows.div_ceil(span), self.columns.div_ceil(span));
        // The tiles, the pixels, their copy, and the encoded file.
        let _pixels = control.reserve((16 * height * width * side * side) as u64, "the picture")?;
        let mut tiles = Vec::with_capacity(height * width);
        for top in (0..self.rows).step_by(span) {
            control.proceed()?;
            tiles.extend((0..self.columns).step_by(span).map(|left| self.tile(top, left, span)));
        }
        for (row, column) in self.walked() {
            tiles[row / span * width + column / span] = ON_WALK;
        }
        let (across, down) = ((width * side) as u32, (height * side) as u32);
        let mut picture =
            Picture::from_pixels(title, across, down, |y, x| tiles[y / side * width + x / side]);
        if self.flow.summary().loops <= MOST_RINGS {
            let centre = |at: usize| (at as f32 + 0.5) * side as f32 / span as f32;
            let rings =
                self.flow.loops().map(|cycle| ring([centre(cycle.column), centre(cycle.row)]));
            picture.stroke(rings.collect(), ON_CYCLE, 2.0);
        }
        Ok(picture)
    }

    fn tile(&self, top: usize, left: usize, span: usize) -> Colour {
        let upstream = self.flow.upstream();
        let (mut sums, mut cells, mut river) = ([0_u64; 4], 0, 1);
        for row in top..self.rows.min(top + span) {
            for index in (left..self.columns.min(left + span)).map(|at| row * self.columns + at) {
                let colour = self.colour(index);
                for (sum, part) in sums.iter_mut().zip(colour.0.to_be_bytes()) {
                    *sum += u64::from(part);
                }
                cells += 1;
                if colour != Colour::PAPER && colour != ON_CYCLE {
                    river = river.max(upstream.values()[index]);
                }
            }
        }
        // On a scale of logarithms up to the whole grid, squared so that only rivers stand out.
        let rank = (river as f32).ln() / (self.colours.len() as f32).ln();
        let light = 1.0 - 0.65 * rank * rank;
        Colour(u32::from_be_bytes(sums.map(|sum| ((sum / cells) as f32 * light) as u8)))
    }
}

/// An arrow, or a diamond for a cell that has none.
fn sign(arrow: Option<[isize; 2]>) -> Vec<Point> {
    let Some([down, right]) = arrow.map(|arrow| arrow.map(|part| part as f32)) else {
        return vec![[0.2, 0.0], [0.0, 0.2], [-0.2, 0.0], [0.0, -0.2]];
    };
    let [sine, cosine] = [down, right].map(|part| part / down.hypot(right));
    let eastwards = [
        [-0.3, -0.04],
        [0.05, -0.04],
        [0.05, -0.17],
        [0.33, 0.0],
        [0.05, 0.17],
        [0.05, 0.04],
        [-0.3, 0.04],
    ];
    eastwards.map(|[x, y]| [x * cosine - y * sine, x * sine + y * cosine]).into()
}

fn ring([x, y]: Point) -> Vec<Point> {
    const RADIUS: f32 = 9.0;
    let angles = (0..=16).map(|step| step as f32 * std::f32::consts::TAU / 16.0);
    angles.map(|angle| [x + RADIUS * angle.cos(), y + RADIUS * angle.sin()]).collect()
}

#[cfg(test)]
mod tests {
    use tiny_skia::Pixmap;

    use super::*;
    use crate::Maze;

    fn drawn(rows: &[String], start: Option<(usize, usize)>) -> (Pixmap, String) {
        let control = Control::new();
        let flow = Maze::from_rows(rows, &control).unwrap().flow(&control).unwrap();
        let walk = start.map(|(row, column)| flow.trace(row, column, &control).unwrap());
        let picture = flow.picture(walk.as_ref(), &control).unwrap();
        (Pixmap::decode_png(&picture.png().unwrap()).unwrap(), picture.svg())
    }

    fn colour_at(pixels: &Pixmap, x: u32, y: u32) -> Colour {
        let pixel = pixels.pixel(x, y).unwrap();
        Colour(u32::from_be_bytes([0, pixel.red(), pixel.green(), pixel.blue()]))
    }

    #[test]
    fn each_cell_has_the_colour_of_its_ending() {
        let (pixels, _) = drawn(&["URRLU".into()], Some((0, 4)));
        let found = [0, 1, 2, 3, 4].map(|column| colour_at(&pixels, 40 * column + 3, 3));
        assert_eq!(found, [Colour::SKY_BLUE, Colour::ORANGE, ON_CYCLE, ON_CYCLE, ON_WALK]);
    }

    #[test]
    fn larger_grids_become_maps_of_bounded_size() {
        for (columns, width, is_map) in
            [(100, 1200, false), (101, 1111, true), (1200, 1200, true), (1201, 601, true)]
        {
            let (pixels, svg) = drawn(&["U".repeat(columns)], None);
            assert_eq!((pixels.width(), svg.contains("<image")), (width, is_map));
            assert_eq!(colour_at(&pixels, width - 1, 0), Colour::SKY_BLUE);
        }
    }
}
