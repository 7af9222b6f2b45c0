#include "stickslip/core/exchange.h"

#include <boost/test/unit_test.hpp>

#include "stickslip/core/checksum.h"

using namespace stickslip;
using boost::unit_test::label;

BOOST_AUTO_TEST_CASE(each_item_gets_the_answer_of_its_rank, *label("parallel")) {
  const Comm comm = Comm::world();
  std::vector<int> items(5 + comm.rank());
  std::iota(items.begin(), items.end(), 10 * comm.rank());
  std::vector<int> ranks = items;
  for (int& rank : ranks) rank %= comm.size();
  const Exchange exchange(comm, ranks);
  std::vector<int> received = exchange.send(items);
  for (int& item : received) item = 100 * item + comm.rank();
  const std::vector<int> answers = exchange.answer(received);
  for (int i = 0; i < count(items); ++i) BOOST_TEST(answers[i] == 100 * items[i] + ranks[i]);
}

BOOST_AUTO_TEST_CASE(a_list_keeps_its_order_in_other_runs, *label("parallel")) {
  const Comm comm = Comm::world();
  const Runs before(comm, 3 * comm.rank());
  const Runs after(comm, 3 * (comm.size() - 1 - comm.rank()));
  const auto numbers_of = [](const Runs& runs) {
    std::vector<double> numbers(runs.own());
    std::iota(numbers.begin(), numbers.end(), runs.first());
    return numbers;
  };
  BOOST_CHECK(in_other_runs(comm, numbers_of(before), after.own()) == numbers_of(after));
  for (int k = 0; k < after.own(); ++k) BOOST_TEST(after.owner(after.first() + k) == comm.rank());
}

// The check value of CRC-64/ECMA-182 is that of the nine digits.
BOOST_AUTO_TEST_CASE(the_checksums_of_parts_give_that_of_the_whole) {
  BOOST_TEST((checksum_part(checksum("12"), 7) ^ checksum_part(checksum("345678"), 1) ^
              checksum("9")) == 0x6C40DF5F0B497347U);
}
