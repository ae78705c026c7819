#pragma once

// Rules for a kernel's host code that neither graph capture nor the linker can enforce.

namespace hone::worker {

// Throws Rejected if a thread that task code started has not ended. OpenMP's and CUDA's own threads
// do not count: they only ever work for a call that waits for them.
void require_no_stray_thread();

// Throws Rejected if the process has a thread that pthread_create did not start.
void require_no_hidden_thread();

// Throws Rejected if a library of ready-made kernels is loaded.
void require_no_vendor_library();

// How many libraries this process has ever loaded.
unsigned long long library_loads();

}  // namespace hone::worker
