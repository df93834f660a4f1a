#include "app/files/png.hpp"

#include <stb_image_write.h>

#include "ballpit/error.hpp"

namespace ballpit::app {

std::string encode_png(const ui::Canvas& canvas) {
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data),
                                          static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &bytes, canvas.width, canvas.height, 3, canvas.rgb().data(),
                             0) == 0) {
    throw Error("there is not enough memory to make the picture");
  }
  return bytes;
}

}  // namespace ballpit::app
