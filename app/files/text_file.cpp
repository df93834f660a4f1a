#include "app/files/text_file.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <optional>

namespace ballpit::app {
namespace {

constexpr std::size_t largest_file = std::size_t{512} << 20;

std::optional<std::string> to_utf8(std::string& bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text;
  std::array<char, 65536> buffer{};
  char* in = bytes.data();
  std::size_t in_left = bytes.size();
  bool valid = true;
  while (valid && in_left > 0) {
    char* out = buffer.data();
    std::size_t out_left = buffer.size();
    valid = iconv(converter, &in, &in_left, &out, &out_left) != static_cast<std::size_t>(-1) ||
            errno == E2BIG;
    text.append(buffer.data(), out);
  }
  iconv_close(converter);
  return valid ? std::optional(std::move(text)) : std::nullopt;
}

const char* encoding_of(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\xff\xfe")) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff")) return "UTF-16BE";
  if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0))
    return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
  return "UTF-8";
}

void unify_line_ends(std::string& text) {
  if (text.find('\r') == std::string::npos) return;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
}

}  // namespace

FileError::FileError(std::string_view file, std::size_t line, std::string_view message)
    : Error(line > 0 ? fmt::format("{}:{}: {}", file, line, message)
                     : fmt::format("{}: {}", file, message)) {}

std::string read_bytes(const std::filesystem::path& path) {
  const auto check_size = [&](std::uintmax_t size) {
    if (size > largest_file)
      throw FileError(path.string(), 0, "the file is too large; the limit is 512 MiB");
  };
  std::string bytes;
  std::error_code no_size;
  if (const std::uintmax_t size = std::filesystem::file_size(path, no_size); !no_size) {
    check_size(size);
    bytes.reserve(size);
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  std::array<char, 65536> buffer{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get());
    check_size(bytes.size() + count);
    bytes.append(buffer.data(), count);
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw FileError(path.string(), 0, fmt::format("cannot be read: {}", std::strerror(errno)));
  }
  return bytes;
}

std::string decode_text(std::string bytes, std::string_view file) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    throw FileError(file, 0, "this is a workbook or an archive, not text; save the sheet as CSV");
  }
  const std::string encoding = encoding_of(bytes);
  if (encoding != "UTF-8" || std::ranges::any_of(bytes, [](char c) { return (c & 0x80) != 0; })) {
    auto text = to_utf8(bytes, encoding.c_str());
    if (!text && encoding == "UTF-8") text = to_utf8(bytes, "WINDOWS-1252");
    if (!text)
      throw FileError(file, 0,
                      fmt::format("this is not valid {} text; save it as UTF-8", encoding));
    bytes = std::move(*text);
  }
  while (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  if (bytes.ends_with('\x1a')) bytes.pop_back();  // the end-of-file mark of old Windows programs
  if (bytes.find('\0') != std::string::npos)
    throw FileError(file, 0, "this is binary data, not text");
  unify_line_ends(bytes);
  return bytes;
}

std::string replace_in_bytes(std::string_view bytes, std::string_view text,
                             const std::vector<Replacement>& replacements) {
  const std::string_view encoding = encoding_of(bytes);
  const std::size_t width = encoding == "UTF-8" ? 1 : encoding == "UTF-32LE" ? 4 : 2;
  const auto encoded = [&](char ascii) {
    std::string unit(width, '\0');
    (encoding == "UTF-16BE" ? unit.back() : unit.front()) = ascii;
    return unit;
  };
  // Decoding keeps each printable ASCII character and makes no new one, so they pair up in order.
  std::size_t next_in_text = 0;
  std::size_t next_in_bytes = 0;
  const auto byte_after = [&](std::size_t place) {
    for (; next_in_text <= place; ++next_in_text) {
      if (text[next_in_text] < ' ' || text[next_in_text] > '~') continue;
      const std::string unit = encoded(text[next_in_text]);
      while (bytes.substr(next_in_bytes, width) != unit) next_in_bytes += width;
      next_in_bytes += width;
    }
    return next_in_bytes;
  };
  std::string result;
  std::size_t copied = 0;
  for (const Replacement& each : replacements) {
    result += bytes.substr(copied, byte_after(each.start) - width - copied);
    for (const char c : each.ascii) result += encoded(c);
    copied = byte_after(each.start + each.size - 1);
  }
  return result.append(bytes.substr(copied));
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

}  // namespace ballpit::app
