//! Terms in every form, and stored recurrences. Whatever is read or fitted must survive storing.

#![no_main]

use gridcount::{Recurrence, Sequence};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridcount_fuzz::briefly(|control| {
        let Ok(recurrence) = Recurrence::from_json(bytes, control)
            .or_else(|_| Recurrence::find(&Sequence::read(bytes, control)?, control))
        else {
            return;
        };
        let json = recurrence.to_json();
        let stored = Recurrence::from_json(json.as_bytes(), &gridcount::Control::new()).unwrap();
        assert_eq!(stored.to_json(), json);
        recurrence.term(40, control).ok();
        recurrence.term_modulo(1 << 40, recurrence.modulus().unwrap_or(1000), control).ok();
    });
});
