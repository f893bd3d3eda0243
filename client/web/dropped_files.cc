#include "client/web/dropped_files.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "nlohmann/json.hpp"

namespace pathfinder::web {
namespace {

absl::Status CheckFileName(absl::string_view name) {
  if (name.empty() || name == "." || name == ".." || name.find('/') != name.npos) {
    return absl::InvalidArgumentError(absl::StrCat("'", name, "' is not the name of a file"));
  }
  return absl::OkStatus();
}

absl::Status WriteFiles(const Request& request, const std::filesystem::path& folder) {
  absl::Status mismatch =
      absl::InvalidArgumentError("each `file` must be BYTES:NAME, and all add up to the body");
  absl::string_view rest = request.body;
  for (const auto& [key, value] : request.query) {
    if (key != "file") continue;
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(value, absl::MaxSplits(':', 1));
    const auto& [bytes, name] = parts;
    size_t size = 0;
    if (!absl::SimpleAtoi(bytes, &size) || size > rest.size()) return mismatch;
    if (absl::Status status = CheckFileName(name); !status.ok()) return status;
    std::ofstream file(folder / name, std::ios::binary);
    if (!file.write(rest.data(), static_cast<std::streamsize>(size)).flush()) {
      return absl::ResourceExhaustedError(
          absl::StrCat("cannot keep a copy of ", name, ": ", std::strerror(errno)));
    }
    rest.remove_prefix(size);
  }
  return rest.empty() ? absl::OkStatus() : mismatch;
}

absl::StatusOr<std::string> UploadAs(const Request& caller, const Client& client,
                                     const v1::UploadMapRequest& request) {
  const auto* method =
      v1::UploadMapRequest::descriptor()->file()->service(0)->FindMethodByName("UploadMap");
  return client.Forward(*method, request.SerializeAsString(),
                        std::string(caller.Header("Authorization")), {.stop = caller.hung_up});
}

}  // namespace

Admission DroppedFiles::Admit(const Request& request) const {
  if (request.method != "POST") return WrongMethod("POST");
  constexpr char kType[] = "application/octet-stream";
  if (request.MediaType() != kType) return WrongMediaType(kType);
  return Reception{max_bytes_, [this](Request& whole) {
                     absl::StatusOr<std::string> reply = Upload(whole);
                     if (!reply.ok()) return ErrorResponse(reply.status());
                     return Response{
                         200, {{"Content-Type", "application/json"}}, *std::move(reply)};
                   }};
}

absl::StatusOr<std::string> DroppedFiles::Upload(const Request& request) const {
  // Files are read only for a caller who may write, to whom an upload of nothing is merely invalid.
  absl::StatusOr<std::string> reply = UploadAs(request, client_, {});
  if (!absl::IsInvalidArgument(reply.status())) return reply;

  absl::StatusOr<ReadMap> map = Read(request);
  if (!map.ok()) return map.status();
  map->request.set_map_id(std::string(FieldOf(request.query, "id")));
  if (FieldOf(request.query, "replace") != "1") map->request.set_expected_version(0);
  reply = UploadAs(request, client_, map->request);
  if (!reply.ok()) return reply;
  v1::UploadMapResponse response;
  if (!response.ParseFromString(*reply)) return absl::InternalError("the reply cannot be read");
  const nlohmann::json json = {
      {"mapId", response.map().map_id()}, {"summary", map->summary}, {"warnings", map->warnings}};
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

absl::StatusOr<ReadMap> DroppedFiles::Read(const Request& request) const {
  const std::string name(FieldOf(request.query, "map"));
  if (absl::Status status = CheckFileName(name); !name.empty() && !status.ok()) return status;
  const std::lock_guard lock(reading_);
  if (request.hung_up.stop_requested()) return absl::CancelledError("the caller has gone");

  std::string folder = std::filesystem::temp_directory_path() / "pathfinder-web-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    return absl::InternalError(absl::StrCat("cannot make ", folder, ": ", std::strerror(errno)));
  }
  const absl::Cleanup remove = [&] {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
  };
  if (absl::Status status = WriteFiles(request, folder); !status.ok()) return status;
  absl::StatusOr<ReadMap> map =
      read_({folder, name.empty() ? folder : folder + "/" + name, max_bytes_, request.hung_up});

  // The caller knows the files by their names alone.
  const auto shorten = [&](absl::string_view text) {
    return absl::StrReplaceAll(text, {{folder + "/", ""}, {folder, "the files"}});
  };
  if (!map.ok()) return absl::InvalidArgumentError(shorten(map.status().message()));
  map->summary = shorten(map->summary);
  for (std::string& warning : map->warnings) warning = shorten(warning);
  return map;
}

}  // namespace pathfinder::web
