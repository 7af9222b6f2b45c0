#pragma once

/// A function with this mark gets a second copy, for processors with registers of 32 bytes. That
/// fuses no operations, so both round alike.
#ifdef __x86_64__
#define STICKSLIP_WIDE_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define STICKSLIP_WIDE_VECTORS
#endif
