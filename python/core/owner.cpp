#include "core/owner.hpp"

#include <algorithm>

#include <glcu/any_texture.hpp>
#include <glcu/detail/cuda/primary_context.hpp>
#include <glcu/shared_buffer.hpp>

namespace glcu::python {
namespace {

void destroy_owner(Owner* owner) {
    if (must_leak()) return;
    if (owner->lent) {
        // The borrowers may have queued work on any stream, even outside a map.
        if (const detail::ContextScope scope{owner->context.cuda()}) {
            try {
                wait_for_device(owner->context.cuda());
            } catch (const Error&) {
                // wait_for_device() allocates a byte, and the device may have no memory left.
                detail::cleared(cudaDeviceSynchronize());
            }
        }
    }
    delete owner;
}

/// Calls `make` in the context of the device that the options name.
template <class Make>
OwnerPointer make_on_device(const OwnerOptions& options, const Make& make) {
    const auto lock = lock_package();
    std::optional<detail::PushedContext> pushed;
    if (options.device) pushed.emplace(primary_context(*options.device));
    std::unique_ptr<Resource> resource = make();
    const detail::ResourceState& state = *detail::ResourceAccess::state(*resource);
    Context& context = Context::of(state.contexts().cuda());
    return {new Owner{std::move(resource), context, state.request().label()}, destroy_owner};
}

std::unique_ptr<Resource> make_resource(Kind kind, unsigned gl_name, Access access, Route route) {
    const Options options{access, route, Conversion::allowed};
    if (kind == Kind::texture) return std::make_unique<AnyTexture>(gl_name, options);
    if (kind == Kind::renderbuffer) return std::make_unique<AnyRenderbuffer>(gl_name, options);
    if (access == Access::read_only)
        return std::make_unique<Buffer<const std::byte>>(gl_name, options);
    return std::make_unique<Buffer<std::byte>>(gl_name, options);
}

enum class Use { read, write };

void require_access(const Owner& owner, Use use) {
    const detail::Request& request = owner.state().request();
    if (use == Use::write && request.read_only) {
        fail(Reason::invalid_argument,
             {"cannot write to ", owner.label,
              ": it has access=\"read_only\", as multisampled and compressed images always do"});
    }
    if (use == Use::read && !request.keeps_contents()) {
        fail(Reason::invalid_argument,
             {"cannot read ", owner.label, ": it has access=\"write_discard\""});
    }
}

/// Brings the owner's size up to date, as its next map would.
void follow_storage(const Owner& owner) {
    owner.state().contexts().require_current([&] { return Text{"map ", owner.label}; });
    owner.state().reregister_if_changed();
}

/// `array` may be null, and `require_whole` is empty for a read.
void use_owner(const OwnerPointer& owner, Use use, const ArrayView* array, cudaStream_t stream,
               const std::function<void()>& require_whole, const Work& work) {
    auto lock = lock_package();
    Context& context = owner->context;
    const detail::ContextScope scope{context.cuda(), "write or read an object"};
    const detail::RelaxedCaptureScope relaxed;
    require_access(*owner, use);
    if (array != nullptr) require_usable(*array, context.cuda().device(), owner->label);

    std::optional<Mapping> own_mapping;
    if (owner->mapping != nullptr) {
        refuse_capture(owner->mapping->stream());
        if (stream != owner->mapping->stream()) refuse_capture(stream);
    } else {
        if (!owner->state().request().keeps_contents()) {
            follow_storage(*owner);
            require_whole();
        }
        own_mapping.emplace(std::vector{owner}, std::vector{stream});
    }
    const Mapping& mapping = *owner->mapping;
    if (array != nullptr && !array->on_host) context.order(stream, mapping.stream());
    if (owner->lent) mapping.join();
    work(mapping);
    if (use == Use::write) owner->state().set_written(true);
    if (owner->shared) mapping.fork();

    if (array == nullptr) context.release_finished();
    const Event finished = array != nullptr ? context.give_back(*array, mapping.stream()) : Event{};
    if (own_mapping) own_mapping->end();
    own_mapping.reset();
    lock.unlock();
    wait_for(finished);
}

}  // namespace

OwnerPointer make_owner(Kind kind, unsigned gl_name, const OwnerOptions& options) {
    return make_on_device(options, [&] {
        try {
            return make_resource(kind, gl_name, options.access, options.route);
        } catch (const Error& error) {
            // Multisampled and compressed images can be converted only for reading.
            const bool may_be_readable = error.reason() == Reason::multisampled ||
                                         error.reason() == Reason::unsupported_format;
            if (!may_be_readable || options.access != Access::read_write) throw;
            return make_resource(kind, gl_name, Access::read_only, options.route);
        }
    });
}

OwnerPointer make_shared_buffer(Dtype dtype, const Shape& shape, const OwnerOptions& options) {
    const auto bytes = static_cast<size_t>(bytes_of(shape, dtype));
    if (bytes == 0) {
        fail(Reason::invalid_argument,
             {"a SharedBuffer cannot be empty, but its shape is ", shape_text(shape)});
    }
    OwnerPointer owner = make_on_device(options, [&] {
        return std::make_unique<SharedBuffer<std::byte>>(bytes,
                                                         Options{options.access, options.route});
    });
    owner->shared = packed_view(owner->state().pointer(), dtype, shape);
    owner->shared->device = owner->context.cuda().device();
    if (owner->resource->route() == Route::copy) {
        const detail::ContextScope scope{owner->context.cuda(), "make a SharedBuffer"};
        owner->outside_writes.emplace(owner->context.cuda(), *owner->shared);
    }
    return owner;
}

void unregister(Owner& owner) {
    const auto lock = lock_package();
    const detail::ContextScope scope{owner.context.cuda(), "reallocate an object"};
    owner.state().disconnect();
}

void register_again(Owner& owner) {
    const auto lock = lock_package();
    const detail::ContextScope scope{owner.context.cuda(), "reallocate an object"};
    owner.resource->refresh();
}

ArrayView lend(const OwnerPointer& owner, std::optional<cudaStream_t> user) {
    const auto lock = lock_package();
    const detail::ContextScope scope{owner->context.cuda(), "lend a SharedBuffer"};
    ArrayView view = owner->shared.value();
    view.keeper = owner;
    owner->lent = true;
    owner->newly_lent = owner->mapping == nullptr;
    if (owner->mapping != nullptr) {
        owner->state().set_written(true);
        view.stream = owner->mapping->stream();
        // A capture runs nothing yet, and cannot wait for work outside its graph.
        if (user && !detail::is_capturing(*user)) owner->mapping->admit(*user);
    }
    return view;
}

Mapping::Mapping(std::vector<OwnerPointer> owners, std::vector<cudaStream_t> streams)
    : owners_{std::move(owners)}, streams_{std::move(streams)}, context_{owners_.at(0)->context} {
    for (const OwnerPointer& owner : owners_) {
        if (&owner->context != &context_) {
            fail(Reason::wrong_cuda_context,
                 {"cannot map ", owners_[0]->label, " of CUDA device ", context_.cuda().device(),
                  " together with ", owner->label, ", which belongs to another context, on device ",
                  owner->context.cuda().device()});
        }
    }
    const bool any_shared = std::ranges::any_of(
        owners_, [](const OwnerPointer& owner) { return owner->shared.has_value(); });
    if (!any_shared) streams_.resize(1);

    const detail::ContextScope scope{context_.cuda(), "map an object"};
    std::for_each(streams_.begin() + 1, streams_.end(), refuse_capture);
    map();
    fork();
    for (const OwnerPointer& owner : owners_) {
        owner->mapping = this;
        owner->newly_lent = false;
    }
}

void Mapping::map() {
    std::vector<const Resource*> resources;
    std::vector<const Owner*> merged;
    for (const OwnerPointer& owner : owners_) {
        resources.push_back(owner->resource.get());
        if (owner->outside_writes && owner->lent) merged.push_back(owner.get());
    }
    if (!merged.empty()) {
        refuse_capture(stream());
        join();
        if (std::ranges::any_of(merged, &Owner::newly_lent)) context_.order_after_all(stream());
    }
    for (const Owner* owner : merged) owner->outside_writes->before_map(stream());
    guard_.emplace(stream(), resources);
    for (const OwnerPointer& owner : owners_) owner->state().set_written(owner->lent);
    for (const Owner* owner : merged) owner->outside_writes->after_map(stream());
}

Mapping::~Mapping() {
    detail::or_report([&] { end(); });
}

void Mapping::end() {
    if (!guard_) return;
    for (const OwnerPointer& owner : owners_) owner->mapping = nullptr;
    const detail::ContextScope scope{context_.cuda()};
    // After an exception, this guard's destructor does whatever is still possible.
    ScopedMap guard = std::move(*guard_);
    guard_.reset();
    if (scope) {
        join();
        for (const OwnerPointer& owner : owners_) {
            if (owner->outside_writes) owner->outside_writes->before_unmap(stream());
        }
    }
    guard.unmap();
}

void Mapping::fork() const {
    for (cudaStream_t other : streams_) context_.order(stream(), other);
}

void Mapping::join() const {
    for (cudaStream_t other : streams_) context_.order(other, stream());
    if (has_guests_) context_.order_after_all(stream());
}

void Mapping::admit(cudaStream_t guest) {
    context_.order(stream(), guest);
    has_guests_ = has_guests_ || std::ranges::find(streams_, guest) == streams_.end();
}

void refuse_capture(cudaStream_t stream) {
    if (!detail::is_capturing(stream)) return;
    fail(Reason::stream_capturing,
         "cannot write, read, map or show anything while a CUDA graph is being captured; let the "
         "graph use a SharedBuffer's array, and replay it inside a mapped block");
}

void send_outside_writes(const OwnerPointer& owner) {
    if (owner->outside_writes && owner->newly_lent && owner->mapping == nullptr)
        Mapping{{owner}, {nullptr}}.end();
}

void write_owner(const OwnerPointer& owner, const ArrayView& from,
                 const std::function<void()>& require_whole, const Work& work) {
    use_owner(owner, Use::write, &from, from.stream.value_or(nullptr), require_whole, work);
}

void read_owner(const OwnerPointer& owner, const ArrayView& to, const Work& work) {
    require_destination(to);
    use_owner(owner, Use::read, &to, to.stream.value_or(nullptr), {}, work);
}

void read_owner(const OwnerPointer& owner, cudaStream_t stream, const Work& work) {
    use_owner(owner, Use::read, nullptr, stream, {}, work);
}

}  // namespace glcu::python
