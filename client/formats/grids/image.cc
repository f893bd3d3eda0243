#include "client/formats/grids/image.h"

#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstring>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "client/formats/cells.h"
#include "client/formats/status_macros.h"
#include "client/formats/text.h"

namespace pathfinder::formats {
namespace {

// Rec. 601 weights, in hundred-thousandths, as Nav2's image library has them.
constexpr int kRedWeight = 29'900;
constexpr int kGreenWeight = 58'700;
constexpr int kWholeWeight = 100'000;

bool IsPng(absl::string_view bytes) { return absl::StartsWith(bytes, "\x89PNG"); }

bool IsNetpbm(absl::string_view bytes) {
  return bytes.size() > 2 && bytes[0] == 'P' && absl::StrContains("2356", bytes[1]) &&
         (absl::ascii_isspace(bytes[2]) || bytes[2] == '#');
}

absl::StatusOr<Image> BlankImage(int64_t width, int64_t height) {
  RETURN_IF_ERROR(CheckGridSize(width, height));
  return Image{static_cast<int>(width), static_cast<int>(height),
               std::vector<Shade>(width * height)};
}

// libpng reports errors by longjmp, so the methods that call it hold nothing with a destructor.
class PngDecoder {
 public:
  explicit PngDecoder(absl::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, OnError, OnWarning)),
        info_(png_create_info_struct(png_)) {
    png_set_read_fn(png_, this, OnRead);
  }
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;

  absl::StatusOr<Image> Decode() {
    if (!ReadHeader()) return Invalid("in the PNG header: ", error_);
    ASSIGN_OR_RETURN(Image image, BlankImage(png_get_image_width(png_, info_),
                                             png_get_image_height(png_, info_)));
    if (!ReadPixels(image)) {
      return Invalid("at row ", png_get_current_row_number(png_) + 1, " of ", image.height, ": ",
                     error_);
    }
    return image;
  }

 private:
  static void OnError(png_structp png, png_const_charp message) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }

  static void OnWarning(png_structp /*png*/, png_const_charp /*message*/) {}

  static void OnRead(png_structp png, png_bytep out, size_t size) {
    absl::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
    if (rest.size() < size) png_error(png, "the file is truncated");
    std::memcpy(out, rest.data(), size);
    rest.remove_prefix(size);
  }

  bool ReadHeader() {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    // Gamma would change the greys that thresholds are set by, and text can be a bomb.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    return true;
  }

  bool ReadPixels(Image& image) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_rgb_to_gray_fixed(png_, PNG_ERROR_ACTION_NONE, kRedWeight, kGreenWeight);
    png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (size_t first = 0; first < image.pixels.size(); first += image.width) {
        png_read_row(png_, reinterpret_cast<png_bytep>(&image.pixels[first]), nullptr);
      }
    }
    return true;
  }

  absl::string_view rest_;
  std::string error_;
  png_structp png_;
  png_infop info_;
};

// P2 and P5 are grey, P3 and P6 colour; the first of each pair is text.
class NetpbmDecoder {
 public:
  explicit NetpbmDecoder(absl::string_view bytes)
      : binary_(bytes[1] >= '5'),
        colour_(bytes[1] == '3' || bytes[1] == '6'),
        rest_(bytes.substr(2)) {}

  absl::StatusOr<Image> Decode() {
    const std::optional<int> width = NextNumber();
    const std::optional<int> height = NextNumber();
    white_ = NextNumber().value_or(0);
    if (!width || !height || white_ < 1 || white_ > 0xFFFF) {
      return Invalid("the header needs a width, a height and a largest value of 1 to 65535");
    }
    ASSIGN_OR_RETURN(Image image, BlankImage(*width, *height));
    RETURN_IF_ERROR(SkipHeaderEnd(image.pixels.size()));
    for (size_t i = 0; i < image.pixels.size(); ++i) {
      const std::optional<int> grey = NextGrey();
      if (!grey) {
        return Invalid(
            "at row ", i / *width + 1, " of ", *height, ": ",
            rest_.empty() ? "the file is truncated" : absl::StrCat("a pixel is not 0 to ", white_));
      }
      image.pixels[i].grey = static_cast<uint8_t>((*grey * 255 + white_ / 2) / white_);
    }
    return image;
  }

 private:
  // One byte ends the header, so only the length tells a CR LF from a CR and a first pixel of 10.
  absl::Status SkipHeaderEnd(size_t pixel_count) {
    const size_t size = pixel_count * (colour_ ? 3 : 1) * (white_ > 255 ? 2 : 1);
    const bool crlf = binary_ && absl::StartsWith(rest_, "\r\n") && rest_.size() >= size + 2;
    if (crlf && rest_.size() > size + 2) {
      return Invalid("the header ends in CR LF and the pixels have ",
                     Count(rest_.size() - size - 2, "byte"), " too many; was it saved as text?");
    }
    rest_.remove_prefix(std::min<size_t>(rest_.size(), crlf ? 2 : 1));
    return absl::OkStatus();
  }

  std::optional<int> NextNumber() {
    while (absl::StartsWith(rest_ = absl::StripLeadingAsciiWhitespace(rest_), "#")) {
      rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
    }
    const size_t digits = std::ranges::find_if_not(rest_, absl::ascii_isdigit) - rest_.begin();
    int number = 0;
    if (!absl::SimpleAtoi(rest_.substr(0, digits), &number)) return std::nullopt;
    rest_.remove_prefix(digits);
    return number;
  }

  std::optional<int> NextBinaryNumber() {
    int number = 0;
    for (int bytes = white_ > 255 ? 2 : 1; bytes > 0; --bytes) {
      if (rest_.empty()) return std::nullopt;
      number = number << 8 | static_cast<uint8_t>(rest_[0]);
      rest_.remove_prefix(1);
    }
    return number;
  }

  std::optional<int> NextGrey() {
    std::array<int64_t, 3> samples = {};
    for (int channel = 0; channel < (colour_ ? 3 : 1); ++channel) {
      const std::optional<int> sample = binary_ ? NextBinaryNumber() : NextNumber();
      if (!sample || *sample > white_) return std::nullopt;
      samples[channel] = *sample;
    }
    const auto [red, green, blue] = samples;
    if (!colour_) return red;
    return blue + (kRedWeight * (red - blue) + kGreenWeight * (green - blue)) / kWholeWeight;
  }

  bool binary_;
  bool colour_;
  absl::string_view rest_;
  int white_ = 0;
};

}  // namespace

bool IsImage(absl::string_view bytes) { return IsPng(bytes) || IsNetpbm(bytes); }

absl::StatusOr<Image> DecodeImage(absl::string_view bytes) {
  if (IsPng(bytes)) return PngDecoder(bytes).Decode();
  if (IsNetpbm(bytes)) return NetpbmDecoder(bytes).Decode();
  return Invalid("not a PNG, PGM or PPM image; convert it to PNG");
}

absl::StatusOr<GridFile> ReadImageGrid(absl::string_view bytes, const ReadOptions& options) {
  const int threshold = options.threshold.value_or(128);
  if (threshold < 1 || threshold > 255)
    return Invalid("--threshold is ", threshold, ", not 1 to 255");
  ASSIGN_OR_RETURN(const Image image, DecodeImage(bytes));
  GridFile file;
  ASSIGN_OR_RETURN(file.map, BlankGrid(image.width, image.height));
  std::ranges::transform(image.pixels, file.map.cells.begin(), [&](Shade shade) {
    const int on_white = 255 - (255 - shade.grey) * shade.alpha / 255;
    return on_white < threshold ? kWall : kOpen;
  });
  file.notes.push_back(absl::StrCat("greys below ", threshold, " of 255 are walls"));
  return file;
}

}  // namespace pathfinder::formats
