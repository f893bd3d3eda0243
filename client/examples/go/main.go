// Uploads a map, finds a path, sends a batch, edits the map and handles errors, over gRPC.
//
// Usage: example [HOST:PORT], with any token in PATHFINDER_TOKEN.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/local"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	pb "pathfinder/v1"
)

const (
	mapID = "example/go"
	wall  = 1
)

func cell(x, y int32) *pb.Location {
	return &pb.Location{Place: &pb.Location_Cell{Cell: &pb.Cell{X: x, Y: y}}}
}

func routeTo(goal *pb.Location) *pb.FindPathRequest {
	return &pb.FindPathRequest{
		MapId: mapID, Start: cell(0, 0), Goal: goal, Form: pb.PathForm_PATH_FORM_TURNS,
	}
}

// Finding no path is an answer, not an error.
func describe(found *pb.FindPathResponse) string {
	if found.Outcome != pb.Outcome_OUTCOME_FOUND {
		return found.Outcome.String()
	}
	text := fmt.Sprintf("cost %g:", found.Path.Cost)
	for i, x := range found.Path.X {
		text += fmt.Sprintf(" %d,%d", x, found.Path.Y[i])
	}
	return text
}

func run(ctx context.Context, maps pb.MapServiceClient, paths pb.PathServiceClient) error {
	uploaded, err := maps.UploadMap(ctx, &pb.UploadMapRequest{
		MapId: mapID,
		Data: &pb.UploadMapRequest_Grid{Grid: &pb.Grid{
			Width:  3,
			Height: 3,
			Cells: []byte{
				0, 0, 0,
				1, 1, 0,
				0, 0, 0,
			},
			Movement: &pb.Movement{Diagonals: pb.Diagonals_DIAGONALS_NEVER},
		}},
	})
	if err != nil {
		return fmt.Errorf("upload: %w", err)
	}

	found, err := paths.FindPath(ctx, routeTo(cell(0, 2)))
	if err != nil {
		return fmt.Errorf("find: %w", err)
	}
	fmt.Println(describe(found))

	// A bad request in a batch fails alone.
	batch, err := paths.FindPaths(ctx, &pb.FindPathsRequest{Requests: []*pb.FindPathRequest{
		routeTo(cell(2, 0)), routeTo(cell(0, 1)), routeTo(nil),
	}})
	if err != nil {
		return fmt.Errorf("batch: %w", err)
	}
	for _, result := range batch.Results {
		if failure := result.GetError(); failure != nil {
			fmt.Println("batch: error", failure.Code)
		} else {
			fmt.Println("batch:", describe(result.GetResponse()))
		}
	}

	closeTheGap := &pb.EditMapRequest{
		MapId:           mapID,
		ExpectedVersion: &uploaded.Map.Version,
		Edits: []*pb.Edit{{
			Region:  &pb.Rect{X: 2, Y: 1, Width: 1, Height: 1},
			Content: &pb.Edit_Terrain{Terrain: wall},
		}},
	}
	edited, err := maps.EditMap(ctx, closeTheGap)
	if err != nil {
		return fmt.Errorf("edit: %w", err)
	}
	again := routeTo(cell(0, 2))
	again.MinVersion = edited.Map.Version // So that any replica answers with the edit.
	if found, err = paths.FindPath(ctx, again); err != nil {
		return fmt.Errorf("find after the edit: %w", err)
	}
	fmt.Println("after the edit:", describe(found))

	// The version that this edit expects has passed.
	if _, err = maps.EditMap(ctx, closeTheGap); status.Code(err) != codes.Aborted {
		return fmt.Errorf("a stale edit gave %v", err)
	}
	fmt.Println("a stale edit: aborted")
	return nil
}

func main() {
	address := "127.0.0.1:50051"
	if len(os.Args) > 1 {
		address = os.Args[1]
	}
	// Plain text, to this machine alone. For another, use credentials.NewTLS.
	connection, err := grpc.Dial(address, grpc.WithTransportCredentials(local.NewCredentials()))
	if err != nil {
		log.Fatal(err)
	}
	defer connection.Close()

	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	if token := os.Getenv("PATHFINDER_TOKEN"); token != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+token)
	}
	err = run(ctx, pb.NewMapServiceClient(connection), pb.NewPathServiceClient(connection))
	if err != nil {
		log.Fatal(err)
	}
}
