//! The connected components of a graph, by union–find in four bytes a vertex.

use super::lists::Lists;

/// The vertices of each component in order, and the components in the order of their first vertices.
pub(crate) fn components(
    vertices: usize,
    edges: impl IntoIterator<Item = (u32, u32)>,
) -> Lists<u32> {
    let numbers = component_numbers(vertices, edges);
    let count = numbers.iter().max().map_or(0, |&last| last as usize + 1);
    Lists::grouping(count, numbers.iter().copied())
}

/// For each vertex below `vertices`, the number of its component. Components are numbered from
/// zero, in the order of their first vertices.
pub(crate) fn component_numbers(
    vertices: usize,
    edges: impl IntoIterator<Item = (u32, u32)>,
) -> Vec<u32> {
    // A forest in which every parent comes before its child.
    let mut parents: Vec<u32> = (0..vertices as u32).collect();
    for (one, other) in edges {
        let (one, other) = (root(&mut parents, one), root(&mut parents, other));
        parents[one.max(other) as usize] = one.min(other);
    }
    // So one pass can replace each parent by the number that the parent has already been given.
    let mut components = 0;
    for vertex in 0..vertices {
        let is_root = parents[vertex] as usize == vertex;
        parents[vertex] = if is_root { components } else { parents[parents[vertex] as usize] };
        components += u32::from(is_root);
    }
    parents
}

/// Halves the path as it goes, which bounds the mean cost by the logarithm of the vertices.
fn root(parents: &mut [u32], mut vertex: u32) -> u32 {
    while parents[vertex as usize] != vertex {
        parents[vertex as usize] = parents[parents[vertex as usize] as usize];
        vertex = parents[vertex as usize];
    }
    vertex
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_graph_on_five_vertices_agrees_with_relabelling() {
        let pairs: Vec<(u32, u32)> =
            (0..5).rev().flat_map(|one| (0..one).map(move |other| (one, other))).collect();
        for chosen in 0..1 << pairs.len() {
            let edges = (0..).zip(&pairs).filter(|(bit, _)| chosen >> bit & 1 == 1);
            let edges = edges.map(|(_, &edge)| edge);
            let mut firsts = [0, 1, 2, 3, 4];
            for (one, other) in edges.clone() {
                let ends = [firsts[one as usize], firsts[other as usize]];
                firsts = firsts
                    .map(|first| if ends.contains(&first) { ends[0].min(ends[1]) } else { first });
            }
            let rank = |first| (0..first).filter(|before| firsts.contains(before)).count() as u32;
            assert_eq!(component_numbers(5, edges), firsts.map(rank));
        }
    }
}
