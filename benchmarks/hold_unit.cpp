// Times the hold calls on the hold file that is its input, and prints JSON with their program.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ctime>
#include <iostream>
#include <iterator>

#include "../src/statics/cone_program.h"

namespace {

using namespace stickslip;

template <class Call>
double cpu_seconds(int repeats, const Call& call) {
  const std::clock_t start = std::clock();
  for (int k = 0; k < repeats; ++k) call();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / repeats;
}

}  // namespace

int main() try {
  const std::string text(std::istreambuf_iterator<char>(std::cin), {});
  const HoldProblem problem = parse_hold(text, "the input")[0];
  const RigidModel model = rigid_model(problem);
  const statics::ConeProgram cones(model, statics::ConeProgram::Goal::least_force);
  const statics::LinearProgram& program = cones.program;
  const std::optional<ContactForces> forces = holding_forces(model);
  if (!forces) throw InputError("the problem must be one that holds.");
  double normal_force = 0;
  for (std::size_t c = 0; c < forces->size(); ++c)
    normal_force += resultant(model.contacts[c], (*forces)[c]).normal_force;

  fmt::print(R"({{"call": {}, "report": {}, "objective": {}, "costs": [{}], "starts": [{}], )"
             R"("rows": [{}], "values": [{}], "loads": [{}]}})",
             cpu_seconds(5000, [&] { holding_forces(rigid_model(problem)); }),
             cpu_seconds(100, [&] { hold(rigid_model(problem)); }), normal_force / cones.unit,
             fmt::join(program.costs, ","), fmt::join(program.starts, ","),
             fmt::join(program.rows, ","), fmt::join(program.values, ","),
             fmt::join(program.row_lower, ","));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
