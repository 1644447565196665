package com.hadoop.compression.soak;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SoakTest {
  @Test
  void everyKindOfIterationPassesUnderConcurrency() throws Exception {
    Soak soak = new Soak();
    soak.runFor(1000);
    Set<SoakIteration.Kind> kinds = EnumSet.noneOf(SoakIteration.Kind.class);
    for (int seed = 0; seed < 40; seed++) {
      kinds.add(new SoakIteration(seed).run());
    }
    soak.stop();
    assertEquals(EnumSet.allOf(SoakIteration.Kind.class), kinds);
  }
}
