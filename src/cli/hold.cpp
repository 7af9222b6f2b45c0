#include "hold.h"

#include <iostream>

#include "stickslip/cli/commands.h"
#include "stickslip/input/read_case.h"
#include "stickslip/solve/rigid_case.h"

namespace stickslip {

HoldAnswer answer_for(const InputFile& file) {
  HoldAnswer answer{file.path.string(), file.is_case()};
  const auto add = [&](const std::string& name, const Parameters& parameters, RigidModel model) {
    answer.names.push_back(name);
    answer.parameters.push_back(parameters);
    answer.reports.push_back(hold(model));
    answer.models.push_back(std::move(model));
  };
  if (answer.from_case) {
    const Case input = parse_case(file.text, file.path, file.overrides);
    RigidCase rigid = make_rigid(input);
    for (auto& [name, model] : rigid.steps) add(name, input.parameters, std::move(model));
    answer.limit = rigid.limit;
  } else {
    for (const HoldProblem& pose : parse_hold(file.text, file.path, file.overrides))
      add(pose.name, pose.parameters, rigid_model(pose));
  }
  return answer;
}

ExitCode hold_command(const Comm& comm, const HoldOptions& options) {
  const InputFile file{options.file, read_text_file(comm, options.file, "hold file or case"),
                       options.overrides};
  bool supported = true;
  comm.on_root([&] {
    const HoldAnswer answer = answer_for(file);
    supported = answer.reports[governing(answer.reports)].supported;
    std::cout << (options.json ? hold_json(answer) : hold_text(answer));
  });
  return comm.min(supported ? 1 : 0) > 0 ? ExitCode::done : ExitCode::no_equilibrium;
}

}  // namespace stickslip
