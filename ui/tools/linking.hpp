// The Link tool. A drag makes a whole link, and clicks lead one from a ball over its pulleys.
#pragma once

#include "ui/tools/drag.hpp"

namespace ballpit::ui {

std::unique_ptr<Drag> begin_linking(const ToolContext& context);
void hover_linking(ToolContext& context);
/// Returns whether the key ended, shortened or dropped the loose link.
bool press_in_link(const std::string& key, std::optional<Link>& loose, const ToolOptions& options,
                   const Moment& moment, Requests& requests);

}  // namespace ballpit::ui
