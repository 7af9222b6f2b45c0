#include "journal.h"

#include <fmt/format.h>

#include <chrono>
#include <sstream>

#include "stickslip/core/checksum.h"
#include "stickslip/core/errors.h"
#include "stickslip/core/version.h"
#include "stickslip/output/json.h"

namespace stickslip::sweep {
namespace {

namespace fs = std::filesystem;

constexpr int format = 1;
constexpr const char* extension = ".members";

}  // namespace

// Results are kept as text, since JSON has no infinite numbers.
std::string record_line(const Vector& values, const Member& member) {
  Json results = Json::array();
  for (const auto& [name, value] : member.results)
    results.push_back({name, fmt::format("{}", value)});
  const Json record = {{"values", values},
                       {"status", or_null(member.status)},
                       {"message", member.message},
                       {"step", member.step},
                       {"results", results}};
  return record.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Records parse_records(const std::string& lines) {
  Records records;
  std::istringstream stream(lines);
  for (std::string line; std::getline(stream, line);) {
    try {
      const Json record = Json::parse(line);
      Member member{{}, record.at("message"), record.at("step")};
      if (!record.at("status").is_null()) member.status = record.at("status").get<Status>();
      for (const Json& result : record.at("results"))
        member.results.emplace_back(result.at(0),
                                    std::strtod(result.at(1).get<std::string>().c_str(), nullptr));
      Member& kept = records[record.at("values").get<Vector>()];
      if (!kept.status) kept = std::move(member);
    } catch (const Json::exception&) {
      continue;
    }
  }
  return records;
}

Journal::Journal(const Comm& comm, const fs::path& results, const std::string& input)
    : comm_(comm),
      folder_(results / "sweep-journal"),
      header_(Json{
          {"format", format}, {"version", version()}, {"input", checksum_text(checksum(input))}}
                  .dump()),
      stamp_(std::to_string(std::chrono::system_clock::now().time_since_epoch().count())) {
  comm_.broadcast(header_);
  comm_.broadcast(stamp_);
  ResultFolder::probe(comm, folder_);
}

std::map<fs::path, std::string> Journal::files() const {
  std::map<fs::path, std::string> list;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, absent)) {
    if (entry.path().extension() != extension) continue;
    std::ifstream stream(entry.path(), std::ios::binary);
    std::string header;
    if (std::getline(stream, header) && Json::parse(header, nullptr, false).contains("input"))
      list[entry.path()] = header;
  }
  return list;
}

std::vector<std::string> Journal::files_of_others(bool resumes) const {
  std::vector<std::string> names;
  for (const auto& [file, header] : files()) {
    if (file.filename().string().rfind(stamp_, 0) != 0 && !(resumes && header == header_))
      names.push_back(folder_.filename() / file.filename());
  }
  return names;
}

Records Journal::earlier() const {
  std::string lines;
  comm_.on_root([&] {
    int own = 0;
    int foreign = 0;
    for (const auto& [file, header] : files()) {
      ++(header == header_ ? own : foreign);
      if (header != header_) continue;
      std::ifstream stream(file, std::ios::binary);
      std::string line;
      std::getline(stream, line);
      while (std::getline(stream, line)) lines.append(line).append("\n");
    }
    if (own == 0 && foreign > 0)
      throw InputError(
          {folder_.string(), 0, ""},
          "cannot resume, as the file, its mesh, a --set, the varied names or the version "
          "of stickslip has changed. Start afresh without --resume.");
  });
  comm_.broadcast(lines);
  Records records = parse_records(lines);
  for (auto record = records.begin(); record != records.end();)
    record = record->second.status ? std::next(record) : records.erase(record);
  return records;
}

LineFile Journal::start(const fs::path& file) const {
  std::error_code reported_below;
  fs::create_directories(folder_, reported_below);
  LineFile journal(file);
  journal.add(header_);
  return journal;
}

void Journal::add(const std::string& line) {
  if (!own_) own_ = start(folder_ / fmt::format("{}-{}{}", stamp_, comm_.rank(), extension));
  own_->add(line);
}

void Journal::replace_all(const std::string& lines) {
  const std::map<fs::path, std::string> replaced = files();
  start(folder_ / (stamp_ + extension)).add(lines);
  std::error_code ignored;
  for (const auto& [file, header] : replaced) fs::remove(file, ignored);
}

}  // namespace stickslip::sweep
