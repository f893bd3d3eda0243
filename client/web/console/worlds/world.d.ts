/** A position in the plan that is drawn: x to the right and y down, in the map's own unit. */
type Spot = { x: number; y: number; level: number };
type Bounds = { left: number; top: number; right: number; bottom: number };
type Rgb = [number, number, number];

/** All that drawing needs. */
interface Sheet {
  pen: CanvasRenderingContext2D;
  camera: import("../stage/camera.js").Camera;
  theme: import("../stage/theme.js").Theme;
  level: number;
}

/** One version of a map of any kind, as the console draws, probes and paints it. */
interface World {
  readonly kind: "grid" | "hex" | "graph" | "mesh";
  readonly bounds: Bounds;
  /** A grid's levels, or the heights at which a mesh can be cut open. */
  readonly levels: number;
  readonly firstLevel: number;
  /** How many cells, nodes or polygons. */
  readonly size: number;
  /** Whether a request may name a spot between a graph's nodes. */
  readonly snapsToEdges: boolean;
  /** The map's own, if it has terrain. */
  readonly movement?: Movement;
  /** What the person should know about the drawing. */
  readonly note: string;

  levelName(level: number): string;
  isVisible(spot: Spot, level: number): boolean;
  draw(sheet: Sheet, movement?: Movement): void;
  /** Gives a function that draws the answer of GetReachable. */
  shade?(reachable: Answer): (sheet: Sheet) => void;
  highlight(sheet: Sheet, spot: Spot): void;
  describe(spot: Spot, movement?: Movement): string;

  placeAt(spot: Spot): Place;
  spotOf(place: Place): Spot;
  spotsOf(path: Path): Spot[];
  /** The place that an arrow key leads to. `pixel` is a pixel's width in the plan. */
  step(place: Place, dx: number, dy: number, pixel: number): Place;
  /** An open place near `spot`, if the map has any. */
  openPlaceNear(spot: Spot): Place | undefined;

  /** Paints this copy from one spot to another, and gives the edits that do so on the server. */
  paint(from: Spot, to: Spot, brush: Brush): Edit[];
}

type Brush = { terrain: number; size: number; pixel: number };
