#include "client/formats/roads/packing/packed_file.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <utility>

#include "client/formats/confinement.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"
#include "osmium/io/bzip2_compression.hpp"
#include "osmium/io/gzip_compression.hpp"

namespace pathfinder::roads {
namespace {

osmium::io::file_compression CompressionOf(const std::filesystem::path& path) {
  const std::string extension = formats::ExtensionOf(path);
  if (extension == ".gz") return osmium::io::file_compression::gzip;
  return extension == ".bz2" ? osmium::io::file_compression::bzip2
                             : osmium::io::file_compression::none;
}

}  // namespace

std::filesystem::path UnpackedName(const std::filesystem::path& path) {
  if (CompressionOf(path) == osmium::io::file_compression::none) return path;
  return std::filesystem::path(path).replace_extension();
}

absl::Status ForEachBlock(const std::filesystem::path& path,
                          absl::FunctionRef<bool(absl::string_view block, double share)> visit) {
  formats::Confinement::SetUsed(path, true);
  try {
    const int file = osmium::io::detail::open_for_reading(std::filesystem::absolute(path).string());
    const auto size = static_cast<double>(std::max<size_t>(1, osmium::file_size(file)));
    std::atomic<size_t> offset = 0;
    const auto input =
        osmium::io::CompressionFactory::instance().create_decompressor(CompressionOf(path), file);
    input->set_offset_ptr(&offset);
    size_t unpacked = 0;
    for (std::string block = input->read(); !block.empty(); block = input->read()) {
      unpacked += block.size();
      RETURN_IF_ERROR(formats::Confinement::Check(unpacked));
      if (!visit(block, std::min(1.0, offset / size))) return absl::OkStatus();
    }
    input->close();  // Only this notices that a gzip file is cut short.
    return absl::OkStatus();
  } catch (const osmium::io_error& error) {
    return formats::Invalid("cannot be unpacked; is it cut short? (", error.what(), ")");
  } catch (const std::exception& error) {
    return formats::Invalid(error.what());
  }
}

absl::StatusOr<std::string> ReadUnpackedText(const std::filesystem::path& path) {
  if (UnpackedName(path) == path) return formats::ReadText(path);
  std::string bytes;
  RETURN_IF_ERROR(ForEachBlock(path, [&](absl::string_view block, double) {
    return bytes.append(block.data(), block.size()).size() <= formats::kMaxFileBytes;
  }));
  if (bytes.size() <= formats::kMaxFileBytes) return formats::AsText(std::move(bytes));
  return formats::Invalid("unpacks to more than the limit of ", formats::kMaxFileBytes >> 20,
                          " MiB");
}

}  // namespace pathfinder::roads
