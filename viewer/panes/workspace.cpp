#include "viewer/panes/workspace.hpp"

#include <algorithm>
#include <map>

namespace glcu::viewer {
namespace {

constexpr int pane_gap = 4;

template <class Choice>
Choice next_of(const Names<Choice>& names, Choice choice) {
    const auto next = std::ranges::find(names, choice, &Names<Choice>::value_type::second) + 1;
    return (next == names.end() ? names.front() : *next).second;
}

/// The number of columns that leaves the largest square in each pane.
int best_columns(int count, Size size) {
    const auto side = [&](int columns) {
        const int rows = (count + columns - 1) / columns;
        return std::min(size.width / columns, (size.height / rows) - Legend::height);
    };
    int best = 1;
    for (int columns = 2; columns <= count; ++columns) {
        if (side(columns) > side(best)) best = columns;
    }
    return best;
}

/// The start and the length of one of `count` equal parts with gaps between them.
std::pair<int, int> part_of(int length, int index, int count) {
    const int start = index * (length + pane_gap) / count;
    return {start, ((index + 1) * (length + pane_gap) / count) - pane_gap - start};
}

}  // namespace

void Workspace::set_inboxes(std::span<const std::shared_ptr<Inbox>> inboxes) {
    const std::size_t removed = panes_.remove_if([&](const Pane& pane) {
        const bool gone = std::ranges::find(inboxes, &pane.inbox(), &std::shared_ptr<Inbox>::get) ==
                          inboxes.end();
        if (gone && active_ == &pane) {
            active_ = nullptr;
            dragging_.reset();
        }
        return gone;
    });
    if (removed > 0 || panes_.size() < inboxes.size()) changed_ = true;
    // New names come last.
    for (const auto& inbox : inboxes.subspan(panes_.size())) panes_.emplace_back(inbox);
    if (active_ == nullptr && !panes_.empty()) active_ = &panes_.front();
}

void Workspace::collect() {
    for (Pane& pane : panes_) {
        if ((!status_.paused || !pane.has_frame()) && pane.collect()) changed_ = true;
    }
}

bool Workspace::expects_more() const {
    return std::ranges::any_of(panes_, [this](const Pane& pane) {
        return (!status_.paused || !pane.has_frame()) && pane.expects_more();
    });
}

Pane* Workspace::find(const std::string& name) {
    const auto found =
        std::ranges::find_if(panes_, [&](const Pane& pane) { return pane.inbox().name() == name; });
    return found == panes_.end() ? nullptr : &*found;
}

Pane* Workspace::pane_at(std::optional<glm::vec2> position) {
    const auto found = std::ranges::find_if(panes_, [&](const Pane& pane) {
        return position && pane.has_frame() && pane.area().contains(*position);
    });
    return found == panes_.end() ? nullptr : &*found;
}

std::optional<int> Workspace::cuda_device() const {
    for (const Pane& pane : panes_) {
        if (!pane.has_frame()) continue;
        if (const std::optional<int> device = pane.subject().processor->enter()) return device;
    }
    return std::nullopt;
}

void Workspace::arrange(Size size) {
    const auto count = static_cast<int>(panes_.size());
    if (count == 0) return;
    const int columns = best_columns(count, size);
    const int rows = (count + columns - 1) / columns;
    int index = 0;
    for (Pane& pane : panes_) {
        const int row = index / columns;
        const auto [x, width] =
            part_of(size.width, index % columns, std::min(columns, count - (row * columns)));
        const auto [y, height] = part_of(size.height, row, rows);
        pane.place({x, y, width, height});
        ++index;
    }
}

void Workspace::render(const GlFunctions& gl) {
    std::map<Processor*, std::vector<Painting>> work;
    for (Pane& pane : panes_) {
        if (const auto painting = pane.prepare(gl))
            work[pane.subject().processor].push_back(*painting);
    }
    for (const auto& [processor, paintings] : work) {
        processor->paint(paintings);
        used_.insert(processor);
        status_.renders += paintings.size();
    }
    for (Pane& pane : panes_) pane.mark_painted();
}

Overlay Workspace::draw_panes(const GlFunctions& gl, Size size, bool with_pointer) {
    arrange(size);
    render(gl);
    Pane* const pointed = with_pointer ? pane_at(pointer_) : nullptr;
    if (with_pointer) status_.readout = pointed != nullptr ? pointed->read(*pointer_) : "";
    Overlay overlay;
    for (const Pane& pane : panes_) {
        pane.draw(overlay, with_pointer && panes_.size() > 1 && &pane == active_,
                  &pane == pointed ? status_.readout : "");
    }
    if (panes_.empty())
        overlay.text(8, 3, "Nothing to show yet.", theme::dim_text, size.width - 16);
    return overlay;
}

Size Workspace::above_toolbar(Size window) {
    return {window.width, std::max(window.height - toolbar_height, 1)};
}

Overlay Workspace::draw_window(const GlFunctions& gl, Size size) {
    Overlay overlay = draw_panes(gl, above_toolbar(size), true);
    draw_toolbar(overlay, {0, above_toolbar(size).height, size.width, toolbar_height});
    changed_ = false;
    ++status_.window_updates;
    return overlay;
}

void Workspace::draw_toolbar(Overlay& overlay, Rect area) {
    buttons_.clear();
    int x = area.x + 8;
    const auto add = [&](int key, const std::string& label, bool lit = false) {
        const Rect button{x, area.y + 3, Overlay::width_of(label) + 16, area.height - 8};
        overlay.fill(button, lit ? theme::lit_button : theme::button);
        overlay.text(x + 8, button.y + 2, label, theme::text);
        buttons_.push_back({button, key});
        x = button.right() + 4;
    };
    add(' ', "pause", status_.paused);
    add('s', "save");
    if (active_ != nullptr && active_->has_frame()) {
        const Subject& subject = active_->subject();
        const ShowOptions& settings = subject.settings;
        add('r', "reset view");
        if (subject.has_legend()) add('a', "auto range", !settings.range && !settings.level);
        if (subject.header.kind == Kind::volume) {
            x += 12;
            int key = '1';
            for (const auto& [name, view] : view_names) {
                // The list has the volume demo's flags, which call this view "mip".
                add(key++, view == VolumeView::maximum ? "maximum" : name, view == settings.view);
            }
            x += 12;
        }
        if (subject.values().channels == 1) {
            add('c', "colours: " + name_of(color_map_names, subject.colors));
        }
    }
    overlay.text(x + 8, area.y + 5, notice_, theme::accent, area.right() - x - 16);
}

void Workspace::set_notice(std::string notice) {
    notice_ = std::move(notice);
    changed_ = true;
}

void Workspace::set_paused(bool paused) {
    status_.paused = paused;
    changed_ = true;
}

void Workspace::press_key(int key, Pane* pane) {
    if (key == ' ') set_paused(!status_.paused);
    if (key == 's') save_requested_ = true;
    if (pane == nullptr || !pane->has_frame()) return;
    const Subject& subject = pane->subject();
    if (key == 'r') {
        pane->reset_view();
    } else if (key == 'c') {
        pane->edit().colors =
            next_of(color_map_names, subject.settings.colors.value_or(subject.colors));
    } else if (key == 'a') {
        ShowOptions& settings = pane->edit();
        const bool follows = !settings.range && !settings.level;
        settings.range = follows ? std::optional{subject.range} : std::nullopt;
        settings.level.reset();
    } else if (key >= '1' && key <= '4') {
        pane->edit().view = view_names.at(static_cast<std::size_t>(key - '1')).second;
    } else if (pointer_ && (key == Input::key_up || key == Input::key_down)) {
        pane->step(*pointer_, key == Input::key_up ? 1 : -1);
    }
}

void Workspace::press(const Input& input) {
    notice_.clear();
    if (dragging_) return;
    if (Pane* const pane = pane_at(pointer_)) {
        active_ = pane;
        dragging_ = input.shift ? Button::other : input.button;
        pane->press(*dragging_, input.position);
        return;
    }
    for (const auto& [area, key] : buttons_) {
        if (input.button == Button::left && area.contains(input.position)) press_key(key, active_);
    }
}

void Workspace::handle(const Input& input) {
    using Type = Input::Type;
    changed_ = true;
    const std::optional<glm::vec2> before = pointer_;
    if (input.type == Type::move || input.type == Type::press || input.type == Type::scroll) {
        pointer_ = input.position;
    }
    Pane* const pointed = pane_at(pointer_);
    switch (input.type) {
        case Type::move:
            if (dragging_ && before && *before != input.position) {
                active_->drag({*dragging_, input.position, input.position - *before});
            }
            break;
        case Type::leave:
            if (!dragging_) pointer_.reset();
            break;
        case Type::press: press(input); break;
        case Type::release: dragging_.reset(); break;
        case Type::scroll:
            if (pointed == nullptr) break;
            if (input.shift) {
                pointed->step(input.position, static_cast<int>(input.clicks));
            } else {
                pointed->scroll(input.position, input.clicks);
            }
            break;
        case Type::key:
            if (pointed != nullptr && !dragging_) active_ = pointed;
            press_key(input.key, active_);
            break;
        case Type::expose:
        case Type::close: break;
    }
}

}  // namespace glcu::viewer
