//! The judges' input formats, which only the command reads.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = gridcount_fuzz::file("input", bytes);
    for problem in ["boj-17090", "leetcode-1444", "leetcode-790"] {
        let status = |action| {
            let words = ["gridcount", "--threads=1", "--memory=64M", "judge", action, problem];
            gridcount::cli::run(words.map(Into::into).into_iter().chain([(&path).into()]))
        };
        assert!(matches!((status("validate"), status("solve")), (0, 0) | (1, 0 | 2 | 3)));
    }
});
