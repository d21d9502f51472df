#include "raster/thread_pool.h"

#include <emscripten.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstdint>
#include <new>

#include "jit/instantiate.h"
#include "jit/kernel.h"

// Calls task(argument) and returns false if it threw. Only JavaScript can catch a trap or a kernel compilation failure.
// clang-format off
EM_JS_DEPS(fragscopeWorkers, "$getWasmTableEntry");
EM_JS(bool, fragscopeTryCall, (uintptr_t task, int argument), {
  try {
    getWasmTableEntry(task)(argument);
    return true;
  } catch {
    return false;
  }
});
// clang-format on

namespace fragscope::raster {
namespace {

// Spin before sleeping: a frame's phases are microseconds apart, and waking a sleeping thread takes far longer.
constexpr int kSpinCount = 200'000;
// Worker threads start only after this much parallelizable work, which is about the cost of starting one.
constexpr double kThreadStartThresholdMilliseconds = 40;

// Blocks until `futex` differs from `oldValue`. Reached only in the threaded build, never on a page's main thread.
void waitForChange(std::atomic<int32_t>& futex, int32_t oldValue) {
  for (int spin = 0; futex == oldValue; ++spin) {
    if (spin >= kSpinCount) __builtin_wasm_memory_atomic_wait32(reinterpret_cast<int*>(&futex), oldValue, -1);
  }
}

void wakeAll(std::atomic<int32_t>& futex) {
  __builtin_wasm_memory_atomic_notify(reinterpret_cast<int*>(&futex), UINT32_MAX);
}

struct ThreadPool {
  int startedCount = 1;
  double singleThreadedMilliseconds = 0;
  std::atomic<int> requestedCount = 1;
  const std::function<void(size_t, int)>* work = nullptr;
  size_t jobCount = 0;
  std::atomic<size_t> nextJob = 0;
  // Odd while workers may join the current parallelFor.
  std::atomic<int32_t> generation = 0;
  std::atomic<int32_t> busyWorkerCount = 0;
  std::atomic<bool> workerFailed = false;

  void runJobs(int threadIndex) {
    for (size_t index = nextJob++; index < jobCount; index = nextJob++) (*work)(index, threadIndex);
  }
} pool;

void runPoolJobs(int threadIndex) { pool.runJobs(threadIndex); }

void* workerThreadMain(void* argument) {
  const auto threadIndex = static_cast<int>(reinterpret_cast<intptr_t>(argument));
  for (;;) {
    const int32_t generation = pool.generation;
    if (generation % 2 != 0 && threadIndex < pool.requestedCount) {
      ++pool.busyWorkerCount;
      // parallelFor increments `generation` before it waits for busy workers, so if it is unchanged here, the caller
      // will wait for this worker.
      if (pool.generation == generation && !fragscopeTryCall(reinterpret_cast<uintptr_t>(runPoolJobs), threadIndex)) {
        pool.workerFailed = true;
      }
      if (--pool.busyWorkerCount == 0) wakeAll(pool.busyWorkerCount);
    }
    waitForChange(pool.generation, generation);
  }
}

// If a thread fails to start, the others take its jobs.
void startThreads() {
  for (; pool.startedCount < pool.requestedCount; ++pool.startedCount) {
    pthread_t thread{};
    pthread_create(&thread, nullptr, workerThreadMain, reinterpret_cast<void*>(intptr_t{pool.startedCount}));
  }
}

}  // namespace

void setThreadCount(int count) {
  pool.requestedCount = jit::isMemoryShared() ? std::clamp(count, 1, jit::kMaxThreads) : 1;
}

int getThreadCount() { return pool.requestedCount; }

void parallelFor(size_t count, const std::function<void(size_t, int)>& work) {
  assert(pool.generation % 2 == 0 && "parallelFor is not reentrant");
  size_t index = 0;
  for (; index < count && (count == 1 || pool.requestedCount == 1); ++index) work(index, 0);
  for (; index < count && pool.startedCount < pool.requestedCount; ++index) {
    const double start = emscripten_get_now();
    work(index, 0);
    pool.singleThreadedMilliseconds += emscripten_get_now() - start;
    if (pool.singleThreadedMilliseconds > kThreadStartThresholdMilliseconds) startThreads();
  }
  if (index == count) return;

  pool.work = &work;
  pool.jobCount = count;
  pool.nextJob = index;
  ++pool.generation;
  wakeAll(pool.generation);
  pool.runJobs(0);
  ++pool.generation;
  for (int32_t busyWorkerCount = pool.busyWorkerCount; busyWorkerCount != 0; busyWorkerCount = pool.busyWorkerCount)
    waitForChange(pool.busyWorkerCount, busyWorkerCount);
  // A worker thread fails only on out-of-memory. Throw bad_alloc so that the host restarts the module.
  if (pool.workerFailed) throw std::bad_alloc();
}

}  // namespace fragscope::raster
