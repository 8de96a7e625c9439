//! A sheet of cut pizzas.

use super::canvas::{Colour, Picture, Point, rectangle};
use crate::base::error::{Error, Result};
use crate::pizza::{Cut, Pizza};

/// Pieces take these in the order in which they are given away.
const PIECE_COLOURS: [Colour; 5] =
    [Colour::SKY_BLUE, Colour::YELLOW, Colour::GREEN, Colour::ORANGE, Colour::PURPLE];

const MARGIN: f32 = 16.0;
const LARGEST_CELL: f32 = 36.0;
/// The longer side of one pizza, and of all the pizzas in a line, in pixels at most.
const LARGEST_PIZZA: f32 = 1000.0;
const LARGEST_SHEET: f32 = 2000.0;
/// Closer apples would hide the pieces, so one dot then stands for a block of cells.
const SMALLEST_DOT_PITCH: f32 = 6.0;

impl Pizza {
    /// Draws the pizza once for each of the first 36 `ways`, or uncut if there is none.
    ///
    /// # Errors
    ///
    /// If a cut misses what is left of the pizza.
    ///
    /// ```
    /// use gridcount::{Control, Pizza};
    ///
    /// let pizza = Pizza::parse("A..\nAAA\n...")?;
    /// let picture = pizza.picture(pizza.list(3, &Control::new())?)?;
    /// assert!(picture.svg().contains("<svg"));
    /// # Ok::<(), gridcount::Error>(())
    /// ```
    pub fn picture(&self, ways: impl IntoIterator<Item = Vec<Cut>>) -> Result<Picture> {
        let mut ways: Vec<_> = ways.into_iter().take(Self::WAYS_IN_PICTURE).collect();
        let title = format!("{}×{} pizza, ways drawn: {}", self.rows(), self.columns(), ways.len());
        if ways.is_empty() {
            ways.push(Vec::new());
        }
        let across = if ways.len() <= 4 { ways.len() } else { (ways.len() - 1).isqrt() + 1 };
        let panel = Panel::new(self, (LARGEST_SHEET / across as f32).min(LARGEST_PIZZA));
        let [right, bottom] = panel.point([0.0; 2], (self.rows(), self.columns()));
        let origin = |column: usize, row: usize| {
            [MARGIN + column as f32 * (right + MARGIN), MARGIN + row as f32 * (bottom + MARGIN)]
        };
        let [width, height] = origin(across, ways.len().div_ceil(across));
        let mut picture = Picture::new(title, width.ceil() as u32, height.ceil() as u32);
        for (index, way) in ways.iter().enumerate() {
            panel.draw(&mut picture, origin(index % across, index / across), way)?;
        }
        Ok(picture)
    }

    pub(crate) const WAYS_IN_PICTURE: usize = 36;
}

/// What the drawings of one pizza share.
struct Panel {
    rows: usize,
    columns: usize,
    /// A cell's width and height. They differ only where a thin pizza would vanish.
    cell: Point,
    dots: Vec<Point>,
    dot_radius: f32,
}

impl Panel {
    fn new(pizza: &Pizza, longer_side: f32) -> Self {
        let (rows, columns) = (pizza.rows(), pizza.columns());
        let side = (longer_side / rows.max(columns) as f32).min(LARGEST_CELL);
        let side = if side >= SMALLEST_DOT_PITCH { side.floor() } else { side };
        let cell = [columns, rows].map(|cells| side.max(MARGIN / cells as f32));
        let block = cell.map(|side| (SMALLEST_DOT_PITCH / side).ceil() as usize);
        let across = columns.div_ceil(block[0]);
        // Each block shows its first apple, in its true place, and so in its true piece.
        let mut dots = vec![None; across * rows.div_ceil(block[1])];
        for (row, column) in pizza.apples() {
            dots[row / block[1] * across + column / block[0]]
                .get_or_insert([(column as f32 + 0.5) * cell[0], (row as f32 + 0.5) * cell[1]]);
        }
        let dot_radius = if side >= SMALLEST_DOT_PITCH { side / 4.0 } else { 1.0 };
        Self { rows, columns, cell, dots: dots.into_iter().flatten().collect(), dot_radius }
    }

    fn point(&self, [left, top]: Point, (row, column): (usize, usize)) -> Point {
        [left + column as f32 * self.cell[0], top + row as f32 * self.cell[1]]
    }

    fn draw(&self, picture: &mut Picture, origin: Point, way: &[Cut]) -> Result<()> {
        let point = |row, column| self.point(origin, (row, column));
        let end = point(self.rows, self.columns);
        let mut pieces = PIECE_COLOURS.map(|_| Vec::new());
        let mut edges = vec![[rectangle(origin, end), vec![origin]].concat()];
        let (mut top, mut left) = (0, 0);
        for (index, &cut) in way.iter().enumerate() {
            let far_end = match cut {
                Cut::Horizontal(row) if top < row && row < self.rows => point(row, self.columns),
                Cut::Vertical(column) if left < column && column < self.columns => {
                    point(self.rows, column)
                }
                _ => return Err(Error::input(format!("the cut {cut} misses what is left"))),
            };
            pieces[index % pieces.len()].push(rectangle(point(top, left), far_end));
            (top, left) = cut.leaves((top, left));
            edges.push(vec![point(top, left), far_end]);
        }
        pieces[way.len() % pieces.len()].push(rectangle(point(top, left), end));
        for (pieces, colour) in pieces.into_iter().zip(PIECE_COLOURS) {
            picture.fill(pieces, colour);
        }
        let side = self.cell[0].min(self.cell[1]);
        if side >= 2.0 * SMALLEST_DOT_PITCH {
            let rows = (1..self.rows).map(|row| vec![point(row, 0), point(row, self.columns)]);
            let columns = (1..self.columns).map(|at| vec![point(0, at), point(self.rows, at)]);
            picture.stroke(rows.chain(columns).collect(), Colour::PAPER, 0.5);
        }
        picture.fill(self.dots.iter().map(|&dot| self.dot(origin, dot)).collect(), Colour::INK);
        picture.stroke(edges, Colour::INK, (side / 8.0).clamp(1.0, 3.0));
        Ok(())
    }

    fn dot(&self, [left, top]: Point, [x, y]: Point) -> Vec<Point> {
        let corners = (2.0 * self.dot_radius).max(4.0) as u32;
        let corner = |index| {
            let (sine, cosine) = (std::f32::consts::TAU * index as f32 / corners as f32).sin_cos();
            // Tenths of a pixel keep the SVG short.
            [left + x + self.dot_radius * cosine, top + y + self.dot_radius * sine]
                .map(|position| (position * 10.0).round() / 10.0)
        };
        (0..corners).map(corner).collect()
    }
}
