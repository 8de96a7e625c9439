//! A recurrence stored by an earlier release must stay readable.

use gridcount::{Control, Error, Recurrence, RecurrenceStatus};

const VERSION_1: &str = include_str!("fixtures/recurrence-version-1.json");

fn read(json: &str) -> Result<Recurrence, Error> {
    Recurrence::from_json(json.as_bytes(), &Control::new())
}

#[test]
fn version_1_is_read_and_written() {
    let recurrence = read(VERSION_1).unwrap();
    assert_eq!(recurrence.status(), RecurrenceStatus::Proved);
    assert_eq!(recurrence.term(7, &Control::new()).unwrap(), 117.into());

    let [stored, written]: [serde_json::Value; 2] =
        [VERSION_1, &recurrence.to_json()].map(|json| serde_json::from_str(json).unwrap());
    for (field, value) in stored.as_object().unwrap() {
        assert_eq!(&written[field], value);
    }
    let moved = recurrence.with_offset(-3);
    assert_eq!(read(&moved.to_json()).unwrap(), moved);
}

#[test]
fn a_damaged_or_later_file_is_refused() {
    for (right, wrong) in [
        ("\"version\": 1", "\"version\": 2"),
        ("\"order\": 3", "\"order\": 4"),
        ("[\"1\", ", "["),
        ("\"0\"", "0.5"),
        ("\"step\": 1", "\"modulus\": \"0\""),
        ("\"step\": 1", "\"step\": 0"),
        ("proved", "guessed"),
        ("}", ""),
    ] {
        assert!(read(&VERSION_1.replace(right, wrong)).is_err(), "{wrong}");
    }
}
