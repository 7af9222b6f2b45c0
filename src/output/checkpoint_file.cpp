#include "stickslip/output/checkpoint_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <utility>

#include "stickslip/checkpoint/migration.h"
#include "stickslip/core/checksum.h"
#include "stickslip/core/errors.h"
#include "stickslip/core/span.h"
#include "stickslip/output/history_file.h"

namespace stickslip {
namespace {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "checkpoints are little-endian");

namespace fs = std::filesystem;
using Size = std::uint64_t;

/// From this format on, the CBOR map has its length before it and the long lists after it.
constexpr int first_format_with_runs = 4;

std::string heading(int format, std::uint64_t sum) {
  return fmt::format("stickslip checkpoint {} {}\n", format, checksum_text(sum));
}

std::uint64_t joined(const Comm& comm, std::uint64_t part) {
  MPI_Allreduce(MPI_IN_PLACE, &part, 1, MPI_UINT64_T, MPI_BXOR, comm.handle());
  return part;
}

/// Where this rank's even share of some items starts, and how many it has.
std::pair<Size, Size> share_of(const Comm& comm, Size items) {
  const Size first = items * comm.rank() / comm.size();
  return {first, items * (comm.rank() + 1) / comm.size() - first};
}

class CheckpointReader {
 public:
  CheckpointReader(const Comm& comm, const fs::path& file)
      : comm_(comm), origin_{file.string(), 0, ""}, stream_(file, std::ios::binary) {
    comm.agree([&] { read_heading(); });
    const auto [first, bytes] = share_of(comm, end_ - line_.size());
    std::uint64_t sum = 0;
    for (Size done = 0, most = 1 << 20; done < bytes; done += most)
      sum = checksum(text_at(line_.size() + first + done, std::min(most, bytes - done)), sum);
    sum = joined(comm, checksum_part(sum, end_ - line_.size() - first - bytes));
    comm.agree([&] { require(format_ >= 1 && line_ == heading(format_, sum)); });
  }

  SavedState state() {
    SavedState state;
    std::string index;  // of the long lists, in JSON
    std::vector<Size> next{line_.size()};
    comm_.on_root([&] {
      Size length = end_ - next[0];
      if (format_ >= first_format_with_runs) {
        read(std::exchange(next[0], next[0] + sizeof length), &length, sizeof length);
        require(stream_ && length <= end_ - next[0]);
      }
      try {
        const nlohmann::json tree = nlohmann::json::from_cbor(text_at(next[0], length));
        tree.at("numbers").get_to(state.numbers);
        tree.at("texts").get_to(state.texts);
        index = nlohmann::json(tree.value("lengths", std::map<std::string, Size>())).dump();
      } catch (const nlohmann::json::exception&) {
        require(false);
      }
      next[0] += length;
      migrate(state, format_);
    });
    comm_.broadcast(index);
    comm_.broadcast(next);
    comm_.agree([&] {
      for (const auto& [name, length] :
           nlohmann::json::parse(index).get<std::map<std::string, Size>>()) {
        require(length <= (end_ - next[0]) / sizeof(double));
        const auto [first, own] = share_of(comm_, length);
        Vector& run = state.runs[name] = Vector(own);
        read(next[0] + first * sizeof(double), run.data(), own * sizeof(double));
        next[0] += length * sizeof(double);
      }
      require(stream_.good());
    });
    return state;
  }

 private:
  void read_heading() {
    if (!stream_)
      throw InputError(origin_,
                       fmt::format("cannot open the checkpoint: {}.", std::strerror(errno)));
    std::getline(stream_, line_);
    std::string word;
    std::istringstream(line_) >> word >> word >> format_;
    if (word == "checkpoint" && format_ > checkpoint_format) {
      throw InputError(origin_,
                       fmt::format("the checkpoint has format {}, and this version reads only "
                                   "up to {}. Resume it with a later stickslip.",
                                   format_, checkpoint_format));
    }
    require(stream_.good());
    line_ += '\n';
    end_ = stream_.seekg(0, std::ios::end).tellg();
  }

  void require(bool is_sound) const {
    if (is_sound) return;
    throw InputError(origin_,
                     "the checkpoint is damaged. Put back a copy of the folder, or start afresh "
                     "without --resume.");
  }

  void read(Size offset, void* to, Size bytes) {
    stream_.seekg(static_cast<std::streamoff>(offset))
        .read(static_cast<char*>(to), static_cast<std::streamsize>(bytes));
  }

  std::string text_at(Size offset, Size bytes) {
    std::string text(bytes, 0);
    read(offset, text.data(), bytes);
    return text;
  }

  Comm comm_;
  Origin origin_;
  std::ifstream stream_;
  std::string line_;
  int format_ = 0;
  Size end_ = 0;
};

}  // namespace

void write_checkpoint(const Comm& comm, const SavedState& state, ResultFolder& folder) {
  std::vector<Size> own;
  for (const auto& [name, run] : state.runs) own.push_back(run.size());
  std::vector<Size> ends = own;
  std::vector<Size> lengths = own;
  MPI_Scan(own.data(), ends.data(), count(own), MPI_UINT64_T, MPI_SUM, comm.handle());
  MPI_Allreduce(own.data(), lengths.data(), count(own), MPI_UINT64_T, MPI_SUM, comm.handle());

  std::string map;
  if (comm.root()) {
    nlohmann::json tree{{"numbers", state.numbers}, {"texts", state.texts}};
    tree["lengths"] = nlohmann::json::object();
    auto length = lengths.begin();
    for (const auto& [name, run] : state.runs) tree["lengths"][name] = *length++;
    nlohmann::json::to_cbor(tree, map);
    const Size bytes = map.size();
    map.insert(0, reinterpret_cast<const char*>(&bytes), sizeof bytes);
  }

  const Size start = heading(checkpoint_format, 0).size();
  std::vector<FilePiece> pieces{{start, map}};
  Size end = start + static_cast<Size>(comm.max(static_cast<double>(map.size())));
  int list = 0;
  for (const auto& [name, run] : state.runs) {
    pieces.push_back({end + (ends[list] - own[list]) * sizeof(double),
                      {reinterpret_cast<const char*>(run.data()), run.size() * sizeof(double)}});
    end += lengths[list++] * sizeof(double);
  }
  std::uint64_t sum = 0;
  for (const auto& [offset, bytes] : pieces)
    sum ^= checksum_part(checksum(bytes), end - offset - bytes.size());
  sum = joined(comm, sum);
  const std::string line = heading(checkpoint_format, sum);
  if (comm.root()) pieces.push_back({0, line});
  folder.write_together(comm, checkpoint_name, pieces,
                        sum ^ checksum_part(checksum(line), end - start), history_name);
}

SavedState read_checkpoint(const Comm& comm, const fs::path& file) {
  return CheckpointReader(comm, file).state();
}

}  // namespace stickslip
