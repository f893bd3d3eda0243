module pathfinder

go 1.19
