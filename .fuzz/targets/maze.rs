//! Text mazes. The bit-parallel flood and the flow engine must agree on whatever is read.

#![no_main]

use gridcount::Maze;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridcount_fuzz::briefly(|control| {
        if let Ok(maze) = Maze::read(bytes, control)
            && let (Ok(count), Ok(flow)) = (maze.count(control), maze.flow(control))
        {
            assert_eq!(count, flow.summary().to_edge);
        }
    });
});
