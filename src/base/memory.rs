//! The memory budget. Whatever grows with the input is reserved here before it is allocated, so
//! work that cannot fit ends with an error and not with a kill by the kernel.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;
use std::sync::atomic::Ordering;

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::hint::hint;
use crate::base::system::memory_allowed;

/// Every machine has this much, so smaller jobs need not ask how much there is.
const ALWAYS_AVAILABLE: u64 = 16 << 20;

/// The size of a huge page. Smaller buffers come from the heap, as all do in WebAssembly.
const SMALLEST_MAPPING: usize = if cfg!(target_family = "wasm") { usize::MAX } else { 2 << 20 };

impl Control {
    /// Claims part of the budget until the reservation is dropped. `purpose` completes the
    /// sentence "out of memory for ...".
    pub(crate) fn reserve(&self, bytes: u64, purpose: &'static str) -> Result<Reservation> {
        let mut reservation = Reservation { control: self.clone(), bytes: 0, purpose };
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    /// Reserves and allocates `length` zeros.
    pub(crate) fn zeros<T: Pod>(&self, length: usize, purpose: &'static str) -> Result<Buffer<T>> {
        let bytes = length.saturating_mul(size_of::<T>());
        let reservation = self.reserve(bytes as u64, purpose)?;
        let storage = if bytes < SMALLEST_MAPPING {
            Storage::Heap(vec![T::zeroed(); length])
        } else {
            let mapping = MmapMut::map_anon(bytes).map_err(|_| {
                Error::limit(format!("the system refused {} for {purpose}", Bytes(bytes as u64)))
            })?;
            // Only advice: without huge pages the buffer is slower, and just as right.
            #[cfg(target_os = "linux")]
            mapping.advise(memmap2::Advice::HugePage).ok();
            Storage::Mapped(mapping, PhantomData)
        };
        Ok(Buffer { storage, _reservation: reservation })
    }

    /// The part of the budget that nothing has reserved.
    pub(crate) fn free_memory(&self) -> u64 {
        self.memory_budget().saturating_sub(self.reserved_memory())
    }

    pub(crate) fn reserved_memory(&self) -> u64 {
        self.reserved.load(Ordering::Relaxed)
    }

    fn memory_budget(&self) -> u64 {
        static MACHINE: OnceLock<u64> = OnceLock::new();
        self.budget.unwrap_or_else(|| *MACHINE.get_or_init(|| memory_allowed() / 4 * 3))
    }
}

/// A claim on the budget.
#[derive(Debug)]
pub(crate) struct Reservation {
    control: Control,
    bytes: u64,
    purpose: &'static str,
}

impl Reservation {
    pub(crate) fn resize(&mut self, bytes: u64) -> Result<()> {
        let control = &self.control;
        let wanted = |reserved: u64| (reserved - self.bytes).saturating_add(bytes);
        let fits = |total: u64| {
            bytes <= self.bytes
                || (control.budget.is_none() && total <= ALWAYS_AVAILABLE)
                || total <= control.memory_budget()
        };
        let claim = |reserved| Some(wanted(reserved)).filter(|&total| fits(total));
        if let Err(reserved) =
            control.reserved.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim)
        {
            return Err(Error::with_options(
                ErrorKind::Limit,
                hint!(
                    "out of memory for {}: the work needs at least {}, and {memory} allows {}",
                    self.purpose,
                    Bytes(wanted(reserved)),
                    Bytes(control.memory_budget()),
                ),
            ));
        }
        // A claim without a purpose only asks whether there is room.
        if let Some(forecast) = control.forecast.as_ref().filter(|_| !self.purpose.is_empty()) {
            forecast.peak_bytes.fetch_max(control.reserved_memory(), Ordering::Relaxed);
        }
        self.bytes = bytes;
        Ok(())
    }

    /// Another claim, for the same purpose.
    #[cfg(feature = "pictures")]
    pub(crate) fn beside(&self, bytes: u64) -> Result<Self> {
        self.control.reserve(bytes, self.purpose)
    }

    pub(crate) fn grow(&mut self, bytes: u64) -> Result<()> {
        self.resize(self.bytes.saturating_add(bytes))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.control.reserved.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

/// A slice of plain values that holds its share of the budget. Pages of a large one cost nothing
/// until they are written.
#[derive(Debug)]
pub(crate) struct Buffer<T> {
    storage: Storage<T>,
    _reservation: Reservation,
}

#[derive(Debug)]
enum Storage<T> {
    Heap(Vec<T>),
    Mapped(MmapMut, PhantomData<T>),
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match &self.storage {
            Storage::Heap(values) => values,
            Storage::Mapped(mapping, _) => bytemuck::cast_slice(mapping),
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.storage {
            Storage::Heap(values) => values,
            Storage::Mapped(mapping, _) => bytemuck::cast_slice_mut(mapping),
        }
    }
}

/// A size, shown in binary units.
pub(crate) struct Bytes(pub(crate) u64);

impl fmt::Display for Bytes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = self.0.checked_ilog(1024).unwrap_or(0);
        let unit = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize];
        let decimals = usize::from(power > 0);
        write!(formatter, "{:.decimals$} {unit}", self.0 as f64 / 1024_f64.powf(power.into()))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Control, ErrorKind};

    #[test]
    fn the_budget_is_shared_and_comes_back() {
        let control = Control::new().memory(100);
        let held = control.reserve(60, "one").unwrap();
        assert!(control.reserve(40, "two").is_ok());
        assert_eq!(control.clone().reserve(41, "two").unwrap_err().kind(), ErrorKind::Limit);
        drop(held);
        assert_eq!(control.free_memory(), 100);
        assert!(control.zeros::<u64>(usize::MAX, "too much").is_err());
    }
}
