//! Processor features that are picked at run time, and hints to its cache.

/// Whether the processor has the instructions that the fast paths are compiled for.
/// `SLIDEWISE_PORTABLE` turns them off, so that both paths can be tested on one machine.
#[cfg(target_arch = "x86_64")]
pub(crate) fn has_fast_instructions() -> bool {
    static HAS: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
            && std::env::var_os("SLIDEWISE_PORTABLE").is_none()
    });
    *HAS
}

/// Whether it has AVX-512 too. `SLIDEWISE_NO_AVX512` turns that off alone.
#[cfg(target_arch = "x86_64")]
pub(crate) fn has_avx512() -> bool {
    static HAS: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        has_fast_instructions()
            && is_x86_feature_detected!("avx512bw")
            && std::env::var_os("SLIDEWISE_NO_AVX512").is_none()
    });
    *HAS
}

/// Runs `work`, compiled for the fast instructions if the processor has them. That holds only for what is inlined
/// into it, so mark the closure and what it calls `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_fast_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_fast_instructions() {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn fast<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has the features, as was just checked.
        return unsafe { fast(work) };
    }
    work()
}

/// Starts fetching `items[index]`, so that a later read need not wait.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint that never faults, whatever the address, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch is a hint that never faults, whatever the address.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) address, options(nostack, preserves_flags, readonly));
    }
    let _ = address;
}
