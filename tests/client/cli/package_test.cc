// Builds client/examples/cpp as a user's own project, outside the checkout.

#include "tests/client/cli/shell_test.h"

namespace pathfinder::test {
namespace {

class PackageTest : public ShellTest {
 protected:
  Ran BuildAndRunExample(const std::string& cmake_flags) {
    return Sh(R"(cp -r "$SOURCE/client/examples/cpp" app && cmake -G Ninja -S app -B app/build )" +
              cmake_flags +
              " >&2 && cmake --build app/build --target find_path >&2 && app/build/find_path "
              "$PATHFINDER_SERVER");
  }
};

TEST_F(PackageTest, TheDebHoldsTheProgramsTheProtosAndAnSdkToFind) {
  ASSERT_THAT(
      Sh(R"(cpack --config "$BUILD/CPackConfig.cmake" -B . && dpkg-deb -x pathfinder_*.deb root)"),
      Succeeds());
  EXPECT_THAT(Sh("dpkg-deb -f pathfinder_*.deb Depends"), Exits(0, "libgrpc++"));
  EXPECT_THAT(Sh("root/usr/bin/pathfinder health && root/usr/bin/pathfinder-server --version"),
              Exits(0, "serving"));
  EXPECT_THAT(Read("root/usr/include/pathfinder/v1/path_service.proto"), HasSubstr("rpc FindPath"));
  EXPECT_THAT(BuildAndRunExample(R"(-DCMAKE_PREFIX_PATH="$HERE/root/usr")"),
              Exits(0, kExampleOutput));
}

TEST_F(PackageTest, FetchContentBuildsTheSdkAlone) {
  ASSERT_THAT(Sh(R"(git init -q -b main repo && cd repo && mkdir client &&
                    cp -r "$SOURCE/CMakeLists.txt" "$SOURCE/proto" . &&
                    cp -r "$SOURCE/client/CMakeLists.txt" "$SOURCE/client/sdk" client &&
                    git add . && git -c user.name=test -c user.email=test@example.com commit -qm sdk)"),
              Succeeds());
  EXPECT_THAT(
      BuildAndRunExample(R"(-DPATHFINDER_GIT_URL="file://$HERE/repo" -DCMAKE_UNITY_BUILD=ON)"),
      Exits(0, kExampleOutput));
}

}  // namespace

}  // namespace pathfinder::test
