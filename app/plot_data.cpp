#include "app/plot_data.hpp"

#include "ballpit/io/text_file.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit::app {

void Plotter::check(const std::string& name) const {
  if (of_run == nullptr) throw Error("this build has no window, whose lettering --plot needs");
  if (name != "-" && !lowercase(name).ends_with(".png"))
    throw Error("--plot writes PNG, so " + quote(name) + " must end in .png");
}

}  // namespace ballpit::app
