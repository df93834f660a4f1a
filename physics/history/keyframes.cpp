#include "ballpit/history/keyframes.hpp"

#include "ballpit/schema/kinds.hpp"

namespace ballpit {

template <class Test>
void Keyframes::forget_if(Test test) {
  std::erase_if(kept_, [&](const auto& entry) {
    if (!test(entry.first)) return false;
    bytes_ -= entry.second.bytes;
    return true;
  });
}

void Keyframes::offer(const World& world, std::size_t next_edit, std::size_t budget) {
  const std::int64_t frame = world.frame();
  if (frame % spacing_ != 0 || kept_.contains(frame)) return;
  Keyframe keyframe{std::make_shared<const Scene>(world.snapshot()), next_edit,
                    sizeof(Scene) + 128};
  for_each_kind([&](auto info) {
    keyframe.bytes += ((*keyframe.scene).*info.list).size() * sizeof(ThingOf<decltype(info)>);
  });
  keyframe.bytes += keyframe.scene->grips.size() * sizeof(Grip);
  bytes_ += keyframe.bytes;
  kept_.emplace(frame, std::move(keyframe));
  thin_to(budget);
}

void Keyframes::thin_to(std::size_t budget) {
  while (bytes_ > budget) {
    spacing_ *= 2;
    forget_if([&](std::int64_t frame) { return frame % spacing_ != 0; });
  }
}

void Keyframes::forget_after(std::int64_t frame) {
  if (kept_.upper_bound(frame) == kept_.end()) return;
  forget_if([&](std::int64_t each) { return each > frame; });
  if (kept_.empty()) *this = {};
}

const Keyframes::Keyframe* Keyframes::before(std::int64_t frame) const {
  const auto after = kept_.upper_bound(frame);
  return after == kept_.begin() ? nullptr : &std::prev(after)->second;
}

}  // namespace ballpit
