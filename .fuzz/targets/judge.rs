//! The judges' input formats, which only the command reads.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = gridcount_fuzz::file("input", bytes);
    for problem in ["boj-17090", "leetcode-1444", "leetcode-790"] {
        let words = ["gridcount", "--threads=1", "--memory=64M", "judge", "solve", problem];
        let status = gridcount::cli::run(words.map(Into::into).into_iter().chain([(&path).into()]));
        assert!(matches!(status, 0 | 2 | 3));
    }
});
