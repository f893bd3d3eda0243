pathfinder_library(
  fleet
  SOURCES assignment.cc fleet.cc gates.cc group.cc planner.cc distances/distances.cc distances/floods.cc
          distances/guides.cc distances/step_bounds.cc ground/step_graph.cc ground/table.cc
          ground/timetable.cc search/first_plan.cc search/goal_matching.cc search/improver.cc search/joint_search.cc
          search/lanes.cc search/stepper.cc search/trip_search.cc
  DEPS pathfinder_core)
