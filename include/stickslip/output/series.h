#pragma once

#include <string>
#include <utility>
#include <vector>

namespace stickslip {

class Archive;

/// The frames of a ParaView time series.
class Series {
 public:
  struct Frame {
    double time;
    std::string file;
  };

  explicit Series(std::string name) : name_(std::move(name)) {}

  std::string file() const { return name_ + ".pvd"; }
  const std::vector<Frame>& frames() const { return frames_; }
  bool has_reached(double time) const { return !frames_.empty() && frames_.back().time >= time; }

  /// The name of the next frame's file, less its extension.
  std::string next_stem() const;
  void add(double time, const std::string& frame_file) { frames_.push_back({time, frame_file}); }

  void keep(const Archive& archive);

 private:
  std::string name_;
  std::vector<Frame> frames_;
};

}  // namespace stickslip
