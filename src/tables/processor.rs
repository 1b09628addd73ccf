//! Processor features that are picked at run time.

/// Whether the processor has the instructions that the fast paths are compiled for.
/// `SLIDEWISE_PORTABLE` turns them off, so that both paths can be tested on one machine.
#[cfg(target_arch = "x86_64")]
pub(super) fn has_fast_instructions() -> bool {
    static HAS: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
            && std::env::var_os("SLIDEWISE_PORTABLE").is_none()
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
