#include <png.h>

#include "client/formats/text.h"
#include "tests/client/formats/reader_test.h"

namespace pathfinder::formats {
namespace {

class ImageTest : public ReaderTest {
 protected:
  // One row of pixels in a format of libpng's simplified interface.
  template <typename Sample>
  std::filesystem::path WriteRowPng(uint32_t format, const std::vector<Sample>& samples) {
    png_image image = {};
    image.version = PNG_IMAGE_VERSION;
    image.format = format;
    image.width = samples.size() / PNG_IMAGE_PIXEL_CHANNELS(format);
    image.height = 1;
    std::filesystem::path path = folder_.path() / "a.png";
    EXPECT_NE(png_image_write_to_file(&image, path.c_str(), 0, samples.data(), 0, nullptr), 0);
    return path;
  }

  absl::StatusOr<GridFile> ReadRos(const std::string& image, const std::string& settings) {
    return Read("a.yaml", "image: " + image + "\nresolution: 1\norigin: [0, 0, 0]\n" + settings);
  }

  const std::string usual_ = "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
};

TEST_F(ImageTest, DarkIsWall) {
  EXPECT_EQ(Drawn(Read("a.pgm", "P2 4 1 255 0 127 128 255")), "##..");
  EXPECT_EQ(Drawn(Read("a.pgm", "P2 2 1 1 0 1")), "#.");
  EXPECT_EQ(Drawn(Read("a.pgm", "P5\n2 1\n255\n\n\xF0")), "#.");
  EXPECT_EQ(Drawn(Read("a.pgm", "P5 2 1 65535\n\x10\xFF\xF0\x01")), "#.");
  EXPECT_EQ(Drawn(Read("a.ppm", "P3 2 1 255  0 0 255  0 255 0")), "#.");
  options_.threshold = 200;
  EXPECT_EQ(Drawn(Read("a.pgm", "P2 2 1 255 199 200")), "#.");
}

TEST_F(ImageTest, TransparentIsOpenAndGammaIsIgnored) {
  EXPECT_EQ(Drawn(ReadGridFile(WriteRowPng<uint8_t>(PNG_FORMAT_RGBA, {0, 0, 0, 255, 0, 0, 0, 0}))),
            "#.");
  EXPECT_EQ(Drawn(ReadGridFile(WriteRowPng<uint16_t>(PNG_FORMAT_LINEAR_Y, {0x7000, 0x9000}))),
            "#.");
}

TEST_F(ImageTest, ErrorsNameThePlace) {
  EXPECT_THAT(Read("a.pgm", "P5 2 2 255\nabc"), IsRefused("at row 2 of 2: the file is truncated"));
  EXPECT_THAT(Read("a.pgm", "P2 2 1 15 16 0"), IsRefused("not 0 to 15"));
  EXPECT_THAT(Read("a.pgm", "P5 99999 99999 255\n"), IsRefused("1 to 8192"));
  EXPECT_THAT(Read("a.png", ReadFile(Sample("image.png"))->substr(0, 50)), IsRefused("truncated"));
  EXPECT_THAT(ReadGridFile(WriteRowPng(PNG_FORMAT_GRAY, std::vector<uint8_t>(8193))),
              IsRefused("1 to 8192"));
  EXPECT_THAT(Read("a.png", "\xFF\xD8\xFF"), IsRefused("not a PNG"));
}

TEST_F(ImageTest, RosUnknownSpaceIsBlocked) {
  Write("a.pgm", "P2 3 1 255 254 205 254");
  const auto file = ReadRos("a.pgm", usual_);
  ASSERT_EQ(Drawn(file), ".[255].");
  EXPECT_EQ(CostsOf(file->map.movement)[255], std::nullopt);
  EXPECT_THAT(file->warnings, IsEmpty());
}

TEST_F(ImageTest, RosWarnsWhenTheThresholdFreesUnknownSpace) {
  Write("a.pgm", "P2 3 1 255 254 205 254");
  const auto file = ReadRos("a.pgm", "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.25\n");
  ASSERT_EQ(Drawn(file), "...");
  EXPECT_THAT(file->warnings, ElementsAre(HasSubstr("free_thresh 0.25")));
}

TEST_F(ImageTest, RosRowZeroIsTheBottomOfTheImage) {
  Write("a.pgm", "P2 1 2 255 0 254");
  EXPECT_EQ(Drawn(ReadRos("a.pgm", usual_)), "./#");
  EXPECT_EQ(ReadGridFile(Sample("robot.yaml"))->map.frame, (Frame{0.05, -1, 2, 0.5}));
}

TEST_F(ImageTest, RosModesAndNegate) {
  Write("a.pgm", "P2 4 1 255 0 51 100 255");
  const std::string whole_range = "occupied_thresh: 1\nfree_thresh: 0\n";
  EXPECT_EQ(Drawn(ReadRos("a.pgm", whole_range + "negate: 0")), "#[255][255].");
  EXPECT_EQ(Drawn(ReadRos("a.pgm", whole_range + "negate: true")), ".[255][255]#");
  EXPECT_EQ(Drawn(ReadRos("a.pgm", whole_range + "negate: 1\nmode: Scale")), ".[21][40]#");
  EXPECT_EQ(Drawn(ReadRos("a.pgm", whole_range + "negate: 0\nmode: raw")), ".[52]#[255]");
}

TEST_F(ImageTest, RosTransparencyIsUnknown) {
  WriteRowPng<uint8_t>(PNG_FORMAT_GA, {254, 255, 254, 254, 0, 255});
  EXPECT_EQ(Drawn(ReadRos("a.png", usual_)), ".[255]#");
}

TEST_F(ImageTest, RosErrorsNameTheKeyOrTheImage) {
  EXPECT_THAT(ReadRos("absent.pgm", usual_), IsRefused("a.yaml: image 'absent.pgm': no file at"));
  EXPECT_THAT(ReadRos("a.pgm", "negate: 0"), IsRefused("'free_thresh' is missing"));
  EXPECT_THAT(ReadRos("a.pgm", "free_thresh: 0,2"),
              IsRefused("line 4: 'free_thresh' is not a number"));
  EXPECT_THAT(ReadRos("a.pgm", usual_ + "mode: fuzzy"), IsRefused("'fuzzy'"));
  EXPECT_THAT(ReadRos("a.pgm", "negate: [0"), IsRefused("line 4"));
}

TEST_F(ImageTest, ARosImageAlonePointsToItsYaml) {
  EXPECT_THAT(ReadGridFile(Sample("robot.pgm"))->warnings, ElementsAre(HasSubstr("'robot.yaml'")));
}

TEST_F(ImageTest, ABinaryHeaderMayEndInCrLf) {
  EXPECT_EQ(Drawn(Read("a.pgm", "P5\r\n2 1\r\n255\r\n\xF0\x01")), ".#");
  EXPECT_EQ(Drawn(Read("a.ppm", "P6\r\n1 1\r\n65535\r\n\xF0\x01\xF0\x01\xF0\x01")), ".");
  EXPECT_EQ(Drawn(Read("a.pgm", "P5\r2 1\r255\r\n\xF0")), "#.");
  EXPECT_THAT(Read("a.pgm", "P5\r\n2 1\r\n255\r\n\r\n\xF0"), IsRefused("1 byte too many"));
}

TEST_F(ImageTest, WarnsWhenNoCellIsOpen) {
  EXPECT_THAT(Read("b.pgm", "P2 2 1 255 0 1")->warnings, ElementsAre(HasSubstr("--threshold")));
  EXPECT_THAT(Read("b.csv", "1,1")->warnings, ElementsAre(HasSubstr("--wall-value")));
  Write("a.pgm", "P2 2 1 255 0 205");
  EXPECT_THAT(ReadRos("a.pgm", usual_)->warnings, ElementsAre("every cell is a wall"));
}

TEST_F(ImageTest, RosNumbersOutOfRangeNameTheirKey) {
  EXPECT_THAT(ReadRos("a.pgm", "free_thresh: 0.2\noccupied_thresh: 65"),
              IsRefused("'occupied_thresh' is 65; it must be from 0 to 1"));
  EXPECT_THAT(ReadRos("a.pgm", "free_thresh: -0.1"), IsRefused("'free_thresh' is -0.1"));
  EXPECT_THAT(Read("a.yaml", "image: a.pgm\nresolution: 1\norigin: [0, 0, inf]"),
              IsRefused("line 3: 'origin' must be three finite numbers"));
}

TEST_F(ImageTest, ARosImageThatMovedIsFoundBesideItsYaml) {
  Write("room.pgm", "P2 2 1 255 0 254");
  for (const char* image : {"/srv/robot/maps/room.pgm", "C:\\maps\\room.pgm", "../maps/room.pgm"}) {
    const auto file = ReadRos(image, usual_);
    ASSERT_EQ(Drawn(file), "#.");
    EXPECT_THAT(file->notes, Contains(HasSubstr("read 'room.pgm' beside the YAML")));
  }
}

TEST_F(ImageTest, ARosYawThatIsNotZeroGetsAWarning) {
  Write("a.pgm", "P2 2 1 255 0 254");
  const auto read = [&](const std::string& origin) {
    return Read("a.yaml", "image: a.pgm\nresolution: 1\norigin: [" + origin + "]\n" + usual_);
  };
  for (const std::string yaw : {"nan", "-nan", ".NaN"}) {
    EXPECT_EQ(read("1, 2, " + yaw).value().map.frame, (Frame{1, 1, 2, 0}));
    EXPECT_THAT(read("1, 2, " + yaw)->warnings, ElementsAre(HasSubstr("read as 0")));
  }
  EXPECT_THAT(read("1, 2, 0.5").value().warnings, ElementsAre(HasSubstr("Nav2 ignores it")));
  EXPECT_THAT(read("1, 2, -0.0").value().warnings, IsEmpty());
  EXPECT_THAT(read("nan, 2, 0"), IsRefused("line 3: 'origin' must be three finite numbers"));
}

TEST_F(ImageTest, ARosFileMayHaveOtherLineEndsAndSpaces) {
  Write("a.pgm", "P2 2 1 255 0 254");
  EXPECT_EQ(Drawn(ReadRos("a.pgm", "negate:\u00A00\roccupied_thresh: 0.65\rfree_thresh: 0.2\r")),
            "#.");
}

}  // namespace

}  // namespace pathfinder::formats
