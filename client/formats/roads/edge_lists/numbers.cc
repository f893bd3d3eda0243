#include "client/formats/roads/edge_lists/numbers.h"

#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "client/formats/roads/network/network.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::roads {

absl::StatusOr<double> ParseNumber(absl::string_view what, absl::string_view text) {
  const size_t comma = text.find(',');
  if (comma != absl::string_view::npos && text.size() == comma + 4 &&
      !absl::StartsWith(text, "0,")) {
    return formats::Invalid(what, " is ", formats::Quote(text),
                            ", whose comma may mark decimals or thousands; write a decimal point, "
                            "and no thousands separator");
  }
  double value = 0;
  if (absl::SimpleAtod(absl::StrReplaceAll(text, {{",", "."}}), &value) && std::isfinite(value))
    return value;
  return formats::Invalid(what, " is ", formats::Quote(text), ", not a plain number");
}

absl::StatusOr<double> ParseCost(absl::string_view text) {
  ASSIGN_OR_RETURN(const double cost, ParseNumber("the cost", text));
  if (cost == 0 || (cost >= kLeastCost && cost <= 1e12)) return cost;
  return formats::Invalid("the cost is ", formats::Quote(text),
                          "; it must be 0, or from 0.001 to 1e12");
}

}  // namespace pathfinder::roads
