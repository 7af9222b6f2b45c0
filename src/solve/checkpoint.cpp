#include "checkpoint.h"

#include "stickslip/core/archive.h"

namespace stickslip {

void serialize_analysis(const Archive& archive, Analysis& analysis) {
  const Archive step = archive["course"];
  int pass = archive.restores() ? 0 : analysis.procedure->progress().pass;
  step.serialize("pass", pass);
  if (archive.restores())
    analysis.procedure = make_procedure(analysis.context(), {analysis.setup.input, pass});
  Procedure& procedure = *analysis.procedure;
  procedure.progress().serialize(step);
  analysis.committed.serialize(archive, procedure.progress());
  if (archive.restores()) procedure.resume();
  analysis.control.serialize(step["stride"], archive["bond_pace"]);
  analysis.adaptation.serialize(archive["kinematics"]);
  analysis.shape.serialize(archive["shape"]);
  analysis.jumps.serialize(archive["jumps"]);
  int table = 0;
  for (FatigueWatch& fatigue : analysis.fatigues)
    fatigue.serialize(archive["fatigue"][std::to_string(table++)]);
  analysis.recorder.serialize(archive);
  analysis.contact_watch.serialize(archive["watch"]);
  analysis.increment_watch.serialize(archive);
  analysis.fault_watch.serialize(archive["faults"]);
  LinearLog& log = analysis.setup.linear_log;
  archive.serialize("linear_iterations time_steps", log.iterations, log.time_steps);
}

}  // namespace stickslip
