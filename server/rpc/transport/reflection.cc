#include "server/rpc/transport/reflection.h"

#include <algorithm>
#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/descriptor.pb.h"
#include "server/base/status_macros.h"
#include "server/rpc/transport/request_parser.h"
#include "transport/reflection.pb.h"

namespace pathfinder::rpc {
namespace {

using google::protobuf::DescriptorPool;
using google::protobuf::FileDescriptor;
using grpc::reflection::v1::ServerReflectionResponse;
using ServiceNames = std::set<std::string>;

struct ReflectionRpc {
  using Request = grpc::reflection::v1::ServerReflectionRequest;
  static ListLimits Limits() { return {}; }
};

// The file comes first, then all that it imports.
absl::Status DescribeFile(const FileDescriptor* file, ServerReflectionResponse& response) {
  if (file == nullptr) return absl::NotFoundError("no such file, symbol or extension");
  std::vector<const FileDescriptor*> files = {file};
  for (size_t next = 0; next < files.size(); ++next) {
    file = files[next];
    google::protobuf::FileDescriptorProto description;
    file->CopyTo(&description);
    response.mutable_file_descriptor_response()->add_file_descriptor_proto(
        description.SerializeAsString());
    for (int i = 0; i < file->dependency_count(); ++i) {
      if (std::ranges::count(files, file->dependency(i)) == 0) files.push_back(file->dependency(i));
    }
  }
  return absl::OkStatus();
}

absl::Status Reflect(const ReflectionRpc::Request& request, const ServiceNames& services,
                     ServerReflectionResponse& response) {
  const DescriptorPool& pool = *DescriptorPool::generated_pool();
  switch (request.message_request_case()) {
    case ReflectionRpc::Request::kListServices:
      for (const std::string& name : services) {
        response.mutable_list_services_response()->add_service()->set_name(name);
      }
      return absl::OkStatus();
    case ReflectionRpc::Request::kFileByFilename:
      return DescribeFile(pool.FindFileByName(request.file_by_filename()), response);
    case ReflectionRpc::Request::kFileContainingSymbol:
      return DescribeFile(pool.FindFileContainingSymbol(request.file_containing_symbol()),
                          response);
    // No file of the API declares an extension.
    case ReflectionRpc::Request::kFileContainingExtension:
      return DescribeFile(nullptr, response);
    case ReflectionRpc::Request::kAllExtensionNumbersOfType:
      if (pool.FindMessageTypeByName(request.all_extension_numbers_of_type()) == nullptr) {
        return absl::NotFoundError("no such type");
      }
      response.mutable_all_extension_numbers_response()->set_base_type_name(
          request.all_extension_numbers_of_type());
      return absl::OkStatus();
    default:
      return absl::UnimplementedError("the request asks nothing that this server knows");
  }
}

absl::Status AnswerReflection(Call& call, const ServiceNames& services) {
  ServerReflectionResponse response;
  ReflectionRpc::Request& request = *response.mutable_original_request();
  ASSIGN_OR_RETURN(const absl::string_view bytes, call.request());
  RETURN_IF_ERROR(ParserFor<ReflectionRpc>().Parse(bytes, request));
  response.set_valid_host(request.host());
  if (const absl::Status status = Reflect(request, services, response); !status.ok()) {
    response.mutable_error_response()->set_error_code(status.raw_code());
    response.mutable_error_response()->set_error_message(std::string(status.message()));
  }
  call.Write(response.SerializeAsString(), [&call] { call.Read(); });
  return absl::OkStatus();
}

}  // namespace

void AddReflection(std::vector<Method>& methods) {
  const ServiceNames own = {"grpc.reflection.v1.ServerReflection",
                            "grpc.reflection.v1alpha.ServerReflection"};
  ServiceNames services = own;
  for (const Method& method : methods) {
    services.insert(method.path.substr(1, method.path.rfind('/') - 1));
  }
  constexpr size_t kMaxBytes = size_t{4} << 10;
  const auto handle = [services](const std::shared_ptr<Call>& call) {
    if (absl::Status status = AnswerReflection(*call, services); !status.ok()) call->Finish(status);
  };
  for (const std::string& name : own) {
    methods.push_back({absl::StrCat("/", name, "/ServerReflectionInfo"), Permission::kNone,
                       kMaxBytes, handle, nullptr, Requests::kStream});
  }
}

}  // namespace pathfinder::rpc
