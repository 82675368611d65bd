package dev.flipbook.trace;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Parses a trace with protobuf's own parser, and pairs its slices as Perfetto does. */
final class PerfettoTrace {
  final Map<Long, UnknownFieldSet> tracks = new HashMap<>();
  final List<Slice> slices = new ArrayList<>();
  final Map<String, List<Long>> counters = new HashMap<>();

  record Slice(
      String name,
      long track,
      int depth,
      long start,
      long end,
      Map<String, Object> arguments,
      List<Long> flows) {}

  PerfettoTrace(byte[] bytes) throws IOException {
    List<UnknownFieldSet> events = new ArrayList<>();
    for (UnknownFieldSet packet : messages(UnknownFieldSet.parseFrom(bytes), 1)) {
      assertThat(number(packet, 10)).as("sequence id").isPositive();
      for (UnknownFieldSet track : messages(packet, 60)) {
        assertThat(tracks.put(number(track, 1), track)).as("uuid used twice").isNull();
      }
      if (packet.hasField(11)) {
        events.add(packet);
      }
    }
    events.sort(Comparator.comparingLong(packet -> number(packet, 8)));
    Map<Long, Deque<UnknownFieldSet>> open = new HashMap<>();
    for (UnknownFieldSet packet : events) {
      UnknownFieldSet event = messages(packet, 11).get(0);
      long track = number(event, 11);
      assertThat(tracks).containsKey(track);
      Deque<UnknownFieldSet> stack = open.computeIfAbsent(track, unused -> new ArrayDeque<>());
      switch ((int) number(event, 9)) {
        case 1 -> stack.push(packet);
        case 2 -> slices.add(slice(stack.pop(), track, stack.size(), number(packet, 8)));
        default -> {
          assertThat(tracks.get(track).hasField(8)).as("is a counter track").isTrue();
          counters.computeIfAbsent(trackName(track), k -> new ArrayList<>()).add(number(event, 30));
        }
      }
    }
    assertThat(open.values()).allMatch(Deque::isEmpty);
  }

  Slice slice(String name) {
    List<Slice> found = slices.stream().filter(slice -> slice.name.equals(name)).toList();
    assertThat(found).as(name).hasSize(1);
    return found.get(0);
  }

  String trackName(long uuid) throws IOException {
    UnknownFieldSet track = tracks.get(uuid);
    return track.hasField(4) ? text(messages(track, 4).get(0), 5) : text(track, 2);
  }

  private static Slice slice(UnknownFieldSet begin, long track, int depth, long end)
      throws IOException {
    UnknownFieldSet event = messages(begin, 11).get(0);
    Map<String, Object> arguments = new HashMap<>();
    for (UnknownFieldSet argument : messages(event, 4)) {
      Object value;
      if (argument.hasField(6)) {
        value = text(argument, 6);
      } else if (argument.hasField(2)) {
        value = number(argument, 2) == 1;
      } else {
        value = number(argument, 4);
      }
      arguments.put(text(argument, 10), value);
    }
    List<Long> flows = event.getField(47).getFixed64List();
    return new Slice(text(event, 23), track, depth, number(begin, 8), end, arguments, flows);
  }

  private static List<UnknownFieldSet> messages(UnknownFieldSet message, int field)
      throws IOException {
    List<UnknownFieldSet> parsed = new ArrayList<>();
    for (var bytes : message.getField(field).getLengthDelimitedList()) {
      parsed.add(UnknownFieldSet.parseFrom(bytes));
    }
    return parsed;
  }

  private static long number(UnknownFieldSet message, int field) {
    return message.getField(field).getVarintList().get(0);
  }

  private static String text(UnknownFieldSet message, int field) {
    return message.getField(field).getLengthDelimitedList().get(0).toStringUtf8();
  }
}
