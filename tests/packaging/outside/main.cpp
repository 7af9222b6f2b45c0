#include <stickslip/algebra/runtime.h>
#include <stickslip/input/read_case.h>
#include <stickslip/solve/simulation.h>

#include <iostream>

using namespace stickslip;

struct PrintForce : Observer {
  void increment(const HistoryRow& row, const Progress&, Snapshot&) override {
    std::cout << row["tip.normal_force"] << '\n';
  }
};

int main(int argc, char** argv) {
  const Runtime runtime;
  Simulation simulation(Comm::world(), read_case(Comm::world(), argv[argc - 1]));
  PrintForce observer;
  return simulation.run(observer).status == Status::converged ? 0 : 1;
}
