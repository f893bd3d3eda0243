#include <string>

#include "client/formats/cells.h"
#include "client/formats/grids/plain/plain_grids.h"
#include "client/formats/json.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

// Takes cells straight from the parser: as a tree, the largest map would need a gigabyte.
class JsonRowReader : public Json::json_sax_t {
 public:
  explicit JsonRowReader(const ReadOptions& options) : options_(options) {}

  absl::StatusOr<GridFile> Finish() && {
    if (!status_.ok()) return status_;
    if (file_.map.height == 0) return Invalid("holds no rows");
    return std::move(file_);
  }

  bool start_array(size_t /*size*/) override { return ++depth_ <= 2 || Refuse("an array"); }

  bool end_array() override {
    if (depth_-- == 1) return true;
    status_ = At(absl::StrCat("row ", file_.map.height + 1), AppendRow(row_, file_.map));
    row_.clear();
    return status_.ok();
  }

  bool number_integer(number_integer_t value) override {
    return AddCell(static_cast<double>(value));
  }
  bool number_unsigned(number_unsigned_t value) override {
    return AddCell(static_cast<double>(value));
  }
  bool number_float(double value, const std::string& /*text*/) override { return AddCell(value); }

  bool null() override { return Refuse("null"); }
  bool boolean(bool value) override { return Refuse(value ? "true" : "false"); }
  bool string(std::string& value) override {
    const std::optional<int> number = ParseInt(value);
    return number ? AddCell(*number) : Refuse("the string " + Quote(value));
  }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return Refuse("an object"); }
  bool key(std::string& /*name*/) override { return false; }
  bool end_object() override { return false; }

  bool parse_error(size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    status_ = JsonSyntaxError(error);
    return false;
  }

 private:
  bool AddCell(double value) {
    const std::optional<int> number = AsInt(value);
    if (!number || depth_ != 2) return Refuse(absl::StrCat(value));
    if (row_.size() == kMaxGridSide) return Fail(Invalid("more than ", kMaxGridSide, " columns"));
    const absl::StatusOr<uint8_t> terrain = TerrainOfNumber(*number, options_.wall_values);
    if (!terrain.ok()) return Fail(terrain.status());
    row_.push_back(static_cast<char>(*terrain));
    return true;
  }

  bool Refuse(absl::string_view found) {
    return Fail(Invalid("found ", found, "; a map is rows of whole numbers, as in [[0,1],[0,0]]"));
  }

  bool Fail(const absl::Status& error) {
    status_ = At(absl::StrCat("row ", file_.map.height + 1, ", column ", row_.size() + 1), error);
    return false;
  }

  const ReadOptions& options_;
  GridFile file_;
  std::string row_;
  int depth_ = 0;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<GridFile> ReadJsonRows(absl::string_view text, const ReadOptions& options) {
  JsonRowReader reader(options);
  Json::sax_parse(text.begin(), text.end(), &reader, Json::input_format_t::json, /*strict=*/true,
                  /*ignore_comments=*/true);
  return std::move(reader).Finish();
}

}  // namespace pathfinder::formats
