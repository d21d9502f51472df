// The rasterizer's thread pool. In a build without threads, all work runs on the calling thread.
#pragma once

#include <cstddef>
#include <functional>

namespace fragscope::raster {

// Sets the number of threads, including the caller; clamped to [1, jit::kMaxThreads], or 1 without shared memory.
// Workers start lazily, and no output depends on their number.
void setThreadCount(int count);
// Returns the clamped count from setThreadCount.
int getThreadCount();

// Calls work(index, threadIndex) once for each index below `count`, and returns when all calls have. The caller is
// thread 0. Not reentrant.
void parallelFor(size_t count, const std::function<void(size_t index, int threadIndex)>& work);

}  // namespace fragscope::raster
