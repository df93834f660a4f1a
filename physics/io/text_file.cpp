#include "ballpit/io/text_file.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

namespace ballpit {
namespace {

constexpr std::size_t largest_file = std::size_t{512} << 20;

constexpr std::string_view little_utf16 = "\xff\xfe";
constexpr std::string_view big_utf16 = "\xfe\xff";

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with(little_utf16) || bytes.starts_with(big_utf16);
}

/// If it throws, `text` has all before the fault.
void to_utf8(const std::string& bytes, std::string& text) {
  if (is_utf16(bytes)) {
    std::u16string units(bytes.size() / 2, 0);
    std::memcpy(units.data(), bytes.data(), 2 * units.size());
    if (units[0] != 0xfeff) {
      for (char16_t& unit : units) unit = static_cast<char16_t>(unit << 8 | unit >> 8);
    }
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } else {
    text.reserve(bytes.size());
    utf8::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(text), 0x10ffff);
  }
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
  std::string text;
  try {
    to_utf8(bytes, text);
  } catch (const utf8::exception&) {
    throw FileError(file, static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1,
                    "this is not valid UTF-16 text; save it as UTF-8");
  }
  bytes = std::move(text);
  while (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  if (bytes.ends_with('\x1a')) bytes.pop_back();  // the end-of-file mark of old Windows programs
  if (bytes.find('\0') != std::string::npos)
    throw FileError(
        file, 0, "this is binary data, or text in an encoding that is not read; save it as UTF-8");
  unify_line_ends(bytes);
  return bytes;
}

void need_decoded(std::string_view text) {
  if (text.find(undecodable) != std::string_view::npos)
    throw Error("this line has characters that are not UTF-8; save the file as UTF-8");
}

std::string replace_in_bytes(std::string_view bytes, std::string_view text,
                             const std::vector<Replacement>& replacements) {
  const std::size_t width = is_utf16(bytes) ? 2 : 1;
  const auto encoded = [&](char ascii) {
    std::string unit(width, '\0');
    (bytes.starts_with(big_utf16) ? unit.back() : unit.front()) = ascii;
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

}  // namespace ballpit
