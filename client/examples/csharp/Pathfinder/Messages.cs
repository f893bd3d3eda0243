// The messages and fields that most games use. Add others from the .proto files in the same way: names
// are in camelCase, enums are their names, and a zero or an empty list is left out.

#nullable enable

using System.Runtime.Serialization;

namespace Pathfinder.Http
{
    [DataContract]
    public sealed class Cell
    {
        [DataMember(Name = "x", EmitDefaultValue = false)] public int X;
        [DataMember(Name = "y", EmitDefaultValue = false)] public int Y;
    }

    [DataContract]
    public sealed class Point
    {
        [DataMember(Name = "x", EmitDefaultValue = false)] public double X;
        [DataMember(Name = "y", EmitDefaultValue = false)] public double Y;
        [DataMember(Name = "z", EmitDefaultValue = false)] public double Z;
    }

    [DataContract]
    public sealed class Location
    {
        [DataMember(Name = "cell", EmitDefaultValue = false)] public Cell? Cell;
        [DataMember(Name = "point", EmitDefaultValue = false)] public Point? Point;
        [DataMember(Name = "node", EmitDefaultValue = false)] public uint? Node;
        [DataMember(Name = "level", EmitDefaultValue = false)] public uint Level;

        public static Location At(int x, int y) => new() { Cell = new() { X = x, Y = y } };
    }

    /// <summary>A Rect, under a name that Unity has not taken.</summary>
    [DataContract]
    public sealed class Region
    {
        [DataMember(Name = "x", EmitDefaultValue = false)] public int X;
        [DataMember(Name = "y", EmitDefaultValue = false)] public int Y;
        [DataMember(Name = "width", EmitDefaultValue = false)] public uint Width;
        [DataMember(Name = "height", EmitDefaultValue = false)] public uint Height;
        [DataMember(Name = "level", EmitDefaultValue = false)] public uint Level;
    }

    [DataContract]
    public sealed class Movement
    {
        [DataMember(Name = "diagonals", EmitDefaultValue = false)] public string? Diagonals;
        [DataMember(Name = "agentSize", EmitDefaultValue = false)] public uint? AgentSize;
    }

    /// <summary>A Grid. Its cells are a terrain byte each, in base64.</summary>
    [DataContract]
    public sealed class CellGrid
    {
        [DataMember(Name = "width", EmitDefaultValue = false)] public uint Width;
        [DataMember(Name = "height", EmitDefaultValue = false)] public uint Height;
        [DataMember(Name = "cells", EmitDefaultValue = false)] public string? Cells;
        [DataMember(Name = "movement", EmitDefaultValue = false)] public Movement? Movement;
    }

    [DataContract]
    public sealed class MapInfo
    {
        [DataMember(Name = "mapId", EmitDefaultValue = false)] public string? MapId;
        [DataMember(Name = "version", EmitDefaultValue = false)] public ulong Version;
    }

    [DataContract]
    public sealed class MapResponse
    {
        [DataMember(Name = "map", EmitDefaultValue = false)] public MapInfo Map = null!;
    }

    [DataContract]
    public sealed class UploadMapRequest
    {
        [DataMember(Name = "mapId", EmitDefaultValue = false)] public string? MapId;
        [DataMember(Name = "grid", EmitDefaultValue = false)] public CellGrid? Grid;
        [DataMember(Name = "requestId", EmitDefaultValue = false)] public string? RequestId;
    }

    [DataContract]
    public sealed class Edit
    {
        [DataMember(Name = "region", EmitDefaultValue = false)] public Region? Region;
        [DataMember(Name = "terrain", EmitDefaultValue = false)] public uint? Terrain;
    }

    [DataContract]
    public sealed class EditMapRequest
    {
        [DataMember(Name = "mapId", EmitDefaultValue = false)] public string? MapId;
        [DataMember(Name = "edits", EmitDefaultValue = false)] public Edit[]? Edits;
        [DataMember(Name = "expectedVersion", EmitDefaultValue = false)] public ulong? ExpectedVersion;
        [DataMember(Name = "requestId", EmitDefaultValue = false)] public string? RequestId;
    }

    [DataContract]
    public sealed class FindPathRequest
    {
        [DataMember(Name = "mapId", EmitDefaultValue = false)] public string? MapId;
        [DataMember(Name = "start", EmitDefaultValue = false)] public Location? Start;
        [DataMember(Name = "goal", EmitDefaultValue = false)] public Location? Goal;
        [DataMember(Name = "movement", EmitDefaultValue = false)] public Movement? Movement;
        [DataMember(Name = "avoid", EmitDefaultValue = false)] public Region[]? Avoid;
        [DataMember(Name = "form", EmitDefaultValue = false)] public string? Form;
        [DataMember(Name = "minVersion", EmitDefaultValue = false)] public ulong MinVersion;
        [DataMember(Name = "explain", EmitDefaultValue = false)] public bool Explain;
    }

    /// <summary>A Path.</summary>
    [DataContract]
    public sealed class FoundPath
    {
        [DataMember(Name = "x", EmitDefaultValue = false)] public int[]? X;
        [DataMember(Name = "y", EmitDefaultValue = false)] public int[]? Y;
        [DataMember(Name = "levels", EmitDefaultValue = false)] public uint[]? Levels;
        [DataMember(Name = "nodes", EmitDefaultValue = false)] public uint[]? Nodes;
        [DataMember(Name = "worldX", EmitDefaultValue = false)] public double[]? WorldX;
        [DataMember(Name = "worldY", EmitDefaultValue = false)] public double[]? WorldY;
        [DataMember(Name = "worldZ", EmitDefaultValue = false)] public double[]? WorldZ;
        [DataMember(Name = "cost", EmitDefaultValue = false)] public double Cost;
    }

    [DataContract]
    public sealed class FindPathResponse
    {
        [DataMember(Name = "mapVersion", EmitDefaultValue = false)] public ulong MapVersion;
        [DataMember(Name = "outcome", EmitDefaultValue = false)] public string Outcome = null!;
        [DataMember(Name = "path", EmitDefaultValue = false)] public FoundPath? Path;
        [DataMember(Name = "explanation", EmitDefaultValue = false)] public string? Explanation;
    }

    [DataContract]
    public sealed class FindPathsRequest
    {
        [DataMember(Name = "requests", EmitDefaultValue = false)] public FindPathRequest[]? Requests;
    }

    /// <summary>An Error. Its code is gRPC's number.</summary>
    [DataContract]
    public sealed class BatchError
    {
        [DataMember(Name = "code", EmitDefaultValue = false)] public int Code;
        [DataMember(Name = "message", EmitDefaultValue = false)] public string? Message;
    }

    [DataContract]
    public sealed class FindPathsResult
    {
        [DataMember(Name = "response", EmitDefaultValue = false)] public FindPathResponse? Response;
        [DataMember(Name = "error", EmitDefaultValue = false)] public BatchError? Error;
    }

    [DataContract]
    public sealed class FindPathsResponse
    {
        [DataMember(Name = "results", EmitDefaultValue = false)] public FindPathsResult[]? Results;
    }

    [DataContract]
    public sealed class CostMatrixRequest
    {
        [DataMember(Name = "mapId", EmitDefaultValue = false)] public string? MapId;
        [DataMember(Name = "sources", EmitDefaultValue = false)] public Location[]? Sources;
        [DataMember(Name = "targets", EmitDefaultValue = false)] public Location[]? Targets;
    }

    [DataContract]
    public sealed class CostMatrix
    {
        [DataMember(Name = "costs", EmitDefaultValue = false)] public double[]? Costs;
    }

    /// <summary>The body of a call that failed.</summary>
    [DataContract]
    public sealed class CallError
    {
        [DataMember(Name = "code", EmitDefaultValue = false)] public string? Code;
        [DataMember(Name = "message", EmitDefaultValue = false)] public string? Message;
    }
}
