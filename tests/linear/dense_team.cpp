#include "stickslip/linear/dense_team.h"

#include <boost/test/unit_test.hpp>
#include <numeric>

#include "stickslip/core/errors.h"

using namespace stickslip;

BOOST_AUTO_TEST_CASE(threads_meet_before_any_goes_on, *boost::unit_test::label("parallel")) {
  DenseTeam team(Comm::world());
  team.lead(true, [&] {
    BOOST_TEST(team.size() <= Comm::world().size());
    std::vector<int> rounds(team.size());
    std::atomic<int> misses = 0;
    team.share([&](int thread) {
      for (int round = 1; round <= 50; ++round) {
        rounds[thread] = round;
        team.meet();
        misses += std::accumulate(rounds.begin(), rounds.end(), 0) - round * team.size();
        team.meet();
      }
    });
    BOOST_TEST(misses == 0);
  });
  BOOST_TEST(team.size() == 1);
}

BOOST_AUTO_TEST_CASE(the_root_stays_on_its_own_core, *boost::unit_test::label("parallel")) {
  cpu_set_t all{};
  sched_getaffinity(0, sizeof all, &all);
  cpu_set_t own{};
  for (int core = 0, seen = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &all) && seen++ == Comm::world().rank() % CPU_COUNT(&all))
      CPU_SET(core, &own);
  }
  sched_setaffinity(0, sizeof own, &own);
  DenseTeam team(Comm::world());
  team.lead(true, [&] {
    for (int round = 0; round < 500; ++round) team.share([](int /*thread*/) {});
  });
  cpu_set_t after{};
  sched_getaffinity(0, sizeof after, &after);
  sched_setaffinity(0, sizeof all, &all);
  BOOST_TEST(CPU_EQUAL(&after, &own));
}

BOOST_AUTO_TEST_CASE(the_error_of_one_thread_reaches_all_ranks,
                     *boost::unit_test::label("parallel")) {
  DenseTeam team(Comm::world());
  const auto fail = [&](int thread) {
    if (thread + 1 == team.size()) throw std::bad_alloc();
    team.meet();
  };
  BOOST_CHECK_THROW(team.lead(true, [&] { team.share(fail); }), SystemError);
}
