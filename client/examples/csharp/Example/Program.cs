// Uploads a map, finds a path, sends a batch, edits the map and handles errors, over HTTP.
// Usage: dotnet run [URL], with any token in PATHFINDER_TOKEN.

using System;
using System.Linq;
using Pathfinder.Http;

const string MapId = "example/csharp";
const uint Wall = 1;

static FindPathRequest RouteTo(Location? goal) =>
    new() { MapId = MapId, Start = Location.At(0, 0), Goal = goal, Form = "PATH_FORM_TURNS" };

// Finding no path is an answer, not an error.
static string Describe(FindPathResponse found) =>
    found is { Outcome: "OUTCOME_FOUND", Path: { X: int[] xs, Y: int[] ys } path }
        ? $"cost {path.Cost}: {string.Join(" ", xs.Zip(ys, (x, y) => $"{x},{y}"))}"
        : found.Outcome;

using var client = new PathfinderClient(
    args.FirstOrDefault() ?? "http://127.0.0.1:8080", Environment.GetEnvironmentVariable("PATHFINDER_TOKEN"));
try
{
    byte[] cells =
    {
        0, 0, 0,
        1, 1, 0,
        0, 0, 0,
    };
    MapResponse uploaded = await client.UploadMap(new()
    {
        MapId = MapId,
        Grid = new()
        {
            Width = 3,
            Height = 3,
            Cells = Convert.ToBase64String(cells),
            Movement = new() { Diagonals = "DIAGONALS_NEVER" },
        },
    });
    Console.WriteLine(Describe(await client.FindPath(RouteTo(Location.At(0, 2)))));

    // A bad request in a batch fails alone.
    FindPathsResponse batch = await client.FindPaths(new()
    {
        Requests = new[] { RouteTo(Location.At(2, 0)), RouteTo(Location.At(0, 1)), RouteTo(null) },
    });
    foreach (FindPathsResult result in batch.Results!)
    {
        Console.WriteLine($"batch: {(result.Response is { } found ? Describe(found) : $"error {result.Error!.Code}")}");
    }

    EditMapRequest closeTheGap = new()
    {
        MapId = MapId,
        ExpectedVersion = uploaded.Map.Version,
        Edits = new Edit[] { new() { Region = new() { X = 2, Y = 1, Width = 1, Height = 1 }, Terrain = Wall } },
    };
    MapResponse edited = await client.EditMap(closeTheGap);
    FindPathRequest again = RouteTo(Location.At(0, 2));
    again.MinVersion = edited.Map.Version; // So that any replica answers with the edit.
    Console.WriteLine($"after the edit: {Describe(await client.FindPath(again))}");

    try
    {
        await client.EditMap(closeTheGap); // The version that it expects has passed.
    }
    catch (PathfinderException error) when (error.Code == "aborted")
    {
        Console.WriteLine("a stale edit: aborted");
    }

    CostMatrix matrix = await client.GetCostMatrix(new()
    {
        MapId = MapId,
        Sources = new[] { Location.At(0, 0) },
        Targets = new[] { Location.At(2, 0), Location.At(0, 2) },
    });
    Console.WriteLine($"costs: {string.Join(" ", matrix.Costs!)}");
    return 0;
}
catch (PathfinderException error)
{
    Console.Error.WriteLine($"{error.Code}: {error.Message}");
    return 1;
}
