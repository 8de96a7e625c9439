//! Pizzas, as plain rows or as a list of strings.

#![no_main]

use gridcount::Pizza;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridcount_fuzz::briefly(|control| {
        if let Ok(pizza) = Pizza::read(bytes, control)
            && let Ok(count) = pizza.count(1, control)
        {
            assert_eq!(count, u64::from(pizza.apples().next().is_some()));
        }
    });
});
