// The parts of pathfinder.v1 that the console reads, as protobuf's JSON has them: zeros and empty
// lists are left out, bytes are base64, and 64-bit integers are strings.

type Cell = { x?: number; y?: number };
type Point = { x?: number; y?: number; z?: number };
type Place = { cell?: Cell; point?: Point; node?: number; level?: number };
type Rect = { x?: number; y?: number; width?: number; height?: number; level?: number };
type TerrainRule = { terrain?: number; cost?: number; blocked?: boolean };
type Movement = { terrain?: TerrainRule[]; agentSize?: number };
type Link = { id?: number; start: Place; end: Place; cost?: number; twoWay?: boolean };

interface Grid {
  width: number;
  height: number;
  cells: string;
  levels?: number;
  layout?: string;
  barred?: string;
  links?: Link[];
  movement?: Movement;
  frame?: { cellSize?: number; origin?: Point; yaw?: number; yScale?: number };
}

interface Graph {
  nodeCount?: number;
  x?: number[];
  y?: number[];
  tails?: number[];
  heads?: number[];
  costs?: number[];
  geographic?: boolean;
  closedEdges?: number[];
}

interface Mesh {
  x: number[];
  y: number[];
  z: number[];
  corners: number[];
  cornerCounts?: number[];
  terrain?: string;
  links?: Link[];
  movement?: Movement;
  up?: string;
  obstacles?: { outline: Point[] }[];
}

type MapData = { grid?: Grid; graph?: Graph; mesh?: Mesh };

interface MapInfo {
  mapId: string;
  version: string;
  kind?: string;
  width?: number;
  height?: number;
  levels?: number;
  nodeCount?: number;
  edgeCount?: number;
  polygonCount?: number;
  linkCount?: number;
  indexed?: boolean;
  memoryBytes?: string;
  ownMemoryBytes?: string;
  sourceMapId?: string;
  expireTime?: string;
}

interface Edit {
  region?: Rect;
  terrain?: number;
  edge?: { edge: number; closed: boolean };
  polygon?: { polygon: number; terrain: number };
}

interface Path {
  x?: number[];
  y?: number[];
  levels?: number[];
  nodes?: number[];
  worldX?: number[];
  worldY?: number[];
  worldZ?: number[];
  linkSteps?: number[];
  cost?: number;
  length?: number;
}

/** Any request of PathService. */
interface Question {
  mapId?: string;
  movement?: Movement;
  avoid?: Rect[];
  penalties?: { region?: Rect }[];
  start?: Place;
  goal?: Place;
  goals?: Place[];
  agents?: { start: Place; goal: Place }[];
  region?: Rect;
  [field: string]: unknown;
}

/** Any response of PathService. */
interface Answer extends Path {
  mapVersion?: string;
  outcome?: string;
  explanation?: string;
  path?: Path;
  stats?: { expanded?: string; searchMicros?: number; method?: string };
  costs?: number[];
  region?: Rect;
  directions?: string;
  paths?: Path[];
  members?: Answer[];
  places?: Place[];
  sumOfCosts?: string;
  lowerBound?: string;
  makespan?: number;
}

interface MapResponses {
  UploadMap: { map: MapInfo };
  GetMap: { map: MapInfo } & MapData;
  ListMaps: { maps?: MapInfo[]; nextPageToken?: string };
  EditMap: { map: MapInfo };
  ForkMap: { map: MapInfo };
}
