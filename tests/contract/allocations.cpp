#include "contract/allocations.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

#include "support/uncounted.hpp"

namespace {

thread_local std::size_t allocations = 0;

}  // namespace

std::size_t glcu::test::allocations_on_this_thread() { return allocations; }

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    if (!glcu::test::Uncounted::active()) ++allocations;
    return std::malloc(std::max<std::size_t>(size, 1));
}

void* operator new(std::size_t size) {
    void* memory = operator new(size, std::nothrow);
    if (memory == nullptr) throw std::bad_alloc{};
    return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept { std::free(memory); }
