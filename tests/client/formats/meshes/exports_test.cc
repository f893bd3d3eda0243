// OBJ, glTF, Godot and Polyanya.

#include "absl/strings/str_replace.h"
#include "client/formats/meshes/recognise.h"
#include "client/formats/meshes/surface/plan.h"
#include "tests/client/formats/meshes/mesh_test.h"

namespace pathfinder::meshes {
namespace {

using ExportsTest = MeshFileTest;

std::string BoundsOf(const Mesh& mesh) {
  const auto rounded = [](const Vertex& vertex) {
    return VertexText({std::round(vertex.x * 1000) / 1000 + 0,
                       std::round(vertex.y * 1000) / 1000 + 0,
                       std::round(vertex.z * 1000) / 1000 + 0});
  };
  const Box box = BoxOf(mesh.vertices);
  return rounded(box.least) + " to " + rounded(box.most);
}

std::string Edited(const std::string& sample, absl::string_view from, absl::string_view to) {
  const std::string text = BytesOf(Sample(sample));
  EXPECT_THAT(text, HasSubstr(std::string(from)));
  return absl::StrReplaceAll(text, {{from, to}});
}

TEST_F(ExportsTest, ObjAsToolsWriteItIsAsAPlainOne) {
  const Mesh plain = Read("a.obj", "v 0 0 0\nv 1.5 0 0\nv 0 0 2\nf 1 2 3\n");
  EXPECT_EQ(PlanArea(plain), 1.5);
  for (const char* text :
       {"\xEF\xBB\xBFv  0 0 0\r\n\r\nv\t1.5 0 0 1\r\nv 0 0 2e0 .5 .5 .5\r\nf 1/1/1 2/2/2 3/3/3",
        "mtllib none.mtl\ng a\nv 0 0 0\nv 1,5 0 0\nv 0 0 2\nvn 0 1 0\ns off\nf -3//1 -2//1 -1//1\n",
        "# c:\\\nV 0 0 0 # a\nV +1.5 0 0\nV 0 0 2\nv 9 9 9\nF 1 \\\n2 3\n"}) {
    EXPECT_EQ(Read("A.OBJ", text), plain) << text;
  }
}

TEST_F(ExportsTest, DamagedObjIsRefusedByLine) {
  EXPECT_THAT(Try("a.obj", "v 0 0 0\nv 1 x 0\n"), IsRefused("line 2: 'x' is no number"));
  EXPECT_THAT(Try("a.obj", "v 0 0"), IsRefused("line 1: a vertex has 2 coordinates"));
  EXPECT_THAT(Try("a.obj", "v 0 nan 0"), IsRefused("line 1: the point 0,nan,0"));
  EXPECT_THAT(Try("a.obj", "v 0 0 0\nf 1 1 2"), IsRefused("line 2: '2' is not one of the 1"));
  EXPECT_THAT(Try("a.obj", "v 0 0 0\nf 1 1"), IsRefused("a face has 2 corners"));
  EXPECT_THAT(Try("a.obj", "v 0 0 0"), IsRefused("holds no face"));
}

TEST_F(ExportsTest, AnObjectCanBePickedOutOfLevelGeometry) {
  const std::string text = "o walls\n" + ObjFace({{0, 0, 0}, {0, 3, 0}, {0, 3, 4}, {0, 0, 4}}) +
                           "o navmesh\ng part\n" + ObjFloor(1, 0, 2, 4);
  EXPECT_THAT(Try("a.obj", text), IsRefused("add --bake"));
  EXPECT_THAT(Try("a.obj", text), IsRefused("--object, from 'navmesh', 'part', 'walls'"));
  options_.objects = {"navmesh"};
  EXPECT_EQ(PlanArea(Read("a.obj", text)), 8);
  EXPECT_THAT(file_.warnings, IsEmpty());
  options_.objects = {"roof"};
  EXPECT_THAT(Try("a.obj", text), IsRefused("has no object 'roof'"));
  options_ = {.no_bake = true};
  EXPECT_EQ(PlanArea(Read("a.obj", text)), 8);
  EXPECT_THAT(file_.warnings, SizeIs(1));
}

TEST_F(ExportsTest, SeveralFilesAreOneMesh) {
  const Mesh mesh = Load(
      {Write("a.obj", ObjFloor(0, 0, 2, 2)), Write("b.obj", "v 2 0 0\nv 2 0 1\nv 3 0 0\nf 1 2 3")});
  EXPECT_THAT(IslandSizes(mesh), ElementsAre(2));
}

// The sample's square, 1 by 1, is under a node that doubles its x, and that under one that turns a
// quarter about y and moves by 10,5,0.
TEST_F(ExportsTest, GltfNodesPlaceTheirMeshes) {
  const Mesh mesh = Load({Sample("square.gltf")});
  EXPECT_EQ(BoundsOf(mesh), "10,5,-2 to 11,5,0");
  EXPECT_THAT(IslandSizes(mesh), ElementsAre(2));
  EXPECT_EQ(Load({Sample("square.glb")}), mesh);
  EXPECT_EQ(BoundsOf(Read("a.gltf", Edited("square.gltf", R"("scale": [2, 1, 1])",
                                           R"("matrix": [2,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,3,1])"))),
            "13,6,-2 to 14,6,0");
}

TEST_F(ExportsTest, GltfBuffersMayBeFilesBesideIt) {
  const std::string glb = BytesOf(Sample("square.glb"));
  const std::string text = Edited("square.gltf", R"("uri": )", R"("uri": "my%20mesh.bin", "x": )");
  EXPECT_THAT(Try("a.gltf", text), test::FailsWith(absl::StatusCode::kNotFound, "my mesh.bin"));
  Write("my mesh.bin", glb.substr(glb.size() - 60));
  EXPECT_NEAR(PlanArea(Read("a.gltf", text)), 2, 1e-6);
}

TEST_F(ExportsTest, GltfFansAndStripsNeedNoIndexes) {
  const Mesh fan = Read("a.gltf", Edited("square.gltf", R"("indices": 1)", R"("mode": 6)"));
  EXPECT_THAT(fan.corners, ElementsAre(0, 2, 1, 0, 3, 2));
  const std::array<float, 12> zigzag = {0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1};
  Write("zigzag.bin", std::string(reinterpret_cast<const char*>(zigzag.data()), sizeof(zigzag)));
  const Mesh strip =
      Read("a.gltf", absl::StrReplaceAll(BytesOf(Sample("square.gltf")),
                                         {{R"("indices": 1)", R"("mode": 5)"},
                                          {R"("uri": )", R"("uri": "zigzag.bin", "x": )"}}));
  EXPECT_THAT(strip.corners, ElementsAre(0, 2, 1, 1, 2, 3));
}

TEST_F(ExportsTest, GltfThatCannotBeReadSaysWhy) {
  const auto edited = [&](absl::string_view from, absl::string_view to) {
    return Try("a.gltf", Edited("square.gltf", from, to));
  };
  EXPECT_THAT(edited(R"("scene": 0)", R"("extensionsRequired": ["KHR_draco_mesh_compression"])"),
              IsRefused("export it without compression"));
  EXPECT_THAT(edited(R"("children": [1])", R"("children": [0])"), IsRefused("in the scene twice"));
  EXPECT_THAT(edited(R"("count": 4)", R"("count": 5)"), IsRefused("reaches past its buffer"));
  EXPECT_THAT(edited(R"("count": 4)", R"("count": 3)"), IsRefused("names vertex 3 of 3"));
  EXPECT_THAT(edited(R"("mesh": 0)", R"("mesh": -1)"), IsRefused("'meshes' has no element -1"));
  EXPECT_THAT(edited(R"("2.0")", R"("1.0")"), IsRefused("is not glTF 2.0"));
}

TEST_F(ExportsTest, GodotResourcesOfBothVersions) {
  const Mesh mesh = Load({Sample("square.tres")});
  EXPECT_EQ(BoundsOf(mesh), "0,0,0 to 2,0,1");
  EXPECT_EQ(Read("a.tres", absl::StrReplaceAll(BytesOf(Sample("square.tres")),
                                               {{"PackedVector3Array(", "PoolVector3Array( "},
                                                {"PackedInt32Array(", "PoolIntArray( "},
                                                {"\n", "\r\n"}})),
            mesh);
  EXPECT_EQ(
      Read("a.tres", absl::StrReplaceAll(BytesOf(Sample("square.tres")),
                                         {{"= [", "= Array[PackedInt32Array](["}, {")]", ")])"}})),
      mesh);
}

TEST_F(ExportsTest, AGodotSceneHasItsRegionsAndLinksWhereItsNodesAre) {
  const Mesh mesh = Load({Sample("level.tscn")});
  EXPECT_EQ(BoundsOf(mesh), "10,0,-2 to 21,3,1");
  EXPECT_EQ(PlanArea(mesh), 2.5);
  EXPECT_THAT(mesh.links, ElementsAre(Link{0, {10, 0, 0}, {10, 0, -2}, 2, 0, false}));
  EXPECT_THAT(file_.warnings, ElementsAre("dropped what is not enabled: 'Unused'"));
  options_.objects = {"Roof"};
  EXPECT_EQ(PlanArea(Load({Sample("level.tscn")})), 0.5);
}

TEST_F(ExportsTest, AGodotLinkThatEndsOffTheMeshIsDropped) {
  Write("square.tres", BytesOf(Sample("square.tres")));
  EXPECT_THAT(Read("a.tscn", Edited("level.tscn", "(2, 0, 0)", "(4, 0, 0)")).links, IsEmpty());
  EXPECT_THAT(file_.warnings, Contains(HasSubstr("dropped 1 link with an end off the mesh")));
}

TEST_F(ExportsTest, GodotResourcesAreFoundFromTheProjectsFolder) {
  Write("game/project.godot", "");
  Write("game/navigation/square.tres", BytesOf(Sample("square.tres")));
  EXPECT_EQ(PlanArea(Read("game/levels/one.tscn", BytesOf(Sample("level.tscn")))), 2.5);
}

TEST_F(ExportsTest, GodotFilesThatCannotBeReadSayWhy) {
  EXPECT_THAT(Try("a.res", std::string("RSRC\0\0", 6)), IsRefused("save the NavigationMesh as"));
  EXPECT_THAT(Try("a.tscn", Edited("level.tscn", "square.tres", "square.res")),
              IsRefused("save it as .tres"));
  EXPECT_THAT(Try("a.tres", Edited("square.tres", "NavigationMesh", "NavigationPolygon")),
              IsRefused("'NavigationPolygon', not a NavigationMesh"));
  EXPECT_THAT(Try("a.tres", Edited("square.tres", "polygons", "other")),
              IsRefused("bake it in Godot"));
  EXPECT_THAT(Try("a.tres", Edited("square.tres", "2, 3)", "2, 4)")), IsRefused("vertex 4 of 4"));
  EXPECT_THAT(Try("a.tscn", "[gd_scene format=3]\n"), IsRefused("no enabled node"));
}

TEST_F(ExportsTest, PolyanyaOfBothVersions) {
  const Mesh mesh = Load({Sample("two.mesh")});
  EXPECT_EQ(BoundsOf(mesh), "0,0,0 to 2,0,1");
  EXPECT_THAT(IslandSizes(mesh), ElementsAre(2));
  EXPECT_EQ(Load({Sample("three.mesh")}), mesh);
  EXPECT_THAT(Try("a.mesh", Edited("two.mesh", "3 0 2 3", "3 0 2 4")),
              IsRefused("line 9, column 7: '4' is not a vertex from 0 to 3"));
}

TEST_F(ExportsTest, APolyanyaEdgeThatMayNotBeCrossedIsAWall) {
  const Mesh mesh =
      Read("a.mesh", absl::StrReplaceAll(BytesOf(Sample("three.mesh")),
                                         {{" 2 0 -3", " -2 0 -3"}, {" 0 1 0", " 0 -1 0"}}));
  EXPECT_EQ(Islands(mesh), 2);
  EXPECT_EQ(PlanArea(mesh), 2);
  EXPECT_THAT(file_.warnings, IsEmpty());
}

TEST_F(ExportsTest, OtherMapsAreNotTakenForMeshes) {
  EXPECT_FALSE(IsMeshFile(Write("a.txt", "TEST,MSET\n..#")));
  EXPECT_FALSE(IsMeshFile(Write("a.nav", "..#\n...")));
  EXPECT_FALSE(IsMeshFile(Write("a.csv", "mesh,from,to\n")));
  EXPECT_TRUE(IsMeshFile(Write("no-extension", BytesOf(Sample("square.glb")))));
}

}  // namespace
}  // namespace pathfinder::meshes
