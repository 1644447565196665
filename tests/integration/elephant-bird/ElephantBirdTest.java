package integration;

import com.google.protobuf.DescriptorProtos.EnumValueDescriptorProto;
import com.hadoop.compression.lzo.LzoIndexer;
import com.twitter.elephantbird.mapreduce.input.LzoProtobufB64LineInputFormat;
import com.twitter.elephantbird.mapreduce.input.LzoProtobufBlockInputFormat;
import com.twitter.elephantbird.mapreduce.input.MultiInputFormat;
import com.twitter.elephantbird.mapreduce.io.BinaryWritable;
import com.twitter.elephantbird.mapreduce.io.ProtobufWritable;
import com.twitter.elephantbird.mapreduce.output.LzoProtobufB64LineOutputFormat;
import com.twitter.elephantbird.mapreduce.output.LzoProtobufBlockOutputFormat;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Elephant-Bird, compiled against hadoop-lzo, on our jar. */
class ElephantBirdTest {
  /** A message with an integer and a string that is part of protobuf, so protoc is not needed. */
  private static final Class<EnumValueDescriptorProto> MESSAGE = EnumValueDescriptorProto.class;

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void protobufBlocksRoundTripAcrossSplits(boolean indexWhileWriting) throws Exception {
    Configuration conf = new Configuration();
    LzoProtobufBlockOutputFormat.setClassConf(MESSAGE, conf);
    assertRoundTripsAcrossSplits(
        conf,
        LzoProtobufBlockOutputFormat.class,
        LzoProtobufBlockInputFormat.class,
        indexWhileWriting);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void base64LinesRoundTripAcrossSplits(boolean indexWhileWriting) throws Exception {
    Configuration conf = new Configuration();
    LzoProtobufB64LineOutputFormat.setClassConf(MESSAGE, conf);
    assertRoundTripsAcrossSplits(
        conf,
        LzoProtobufB64LineOutputFormat.class,
        LzoProtobufB64LineInputFormat.class,
        indexWhileWriting);
  }

  @Test
  void pigTextLoaderSplitsByTheIndex() throws IOException {
    Path output = directory.resolve("output");
    Pig.run(
        Input.INDEXED_LZO.create(directory),
        output,
        "lines = LOAD '$input' USING com.twitter.elephantbird.pig.load.LzoTextLoader();",
        "STORE lines INTO '$output' USING com.twitter.elephantbird.pig.store.LzoPigStorage();");

    Output.assertCopiedBySeveralTasks(output, ".lzo");
  }

  @SuppressWarnings("rawtypes") // Class literals of generic formats are raw.
  private void assertRoundTripsAcrossSplits(
      Configuration conf,
      Class<? extends OutputFormat> outputFormat,
      Class<? extends InputFormat> inputFormat,
      boolean indexWhileWriting)
      throws Exception {
    conf.setBoolean("elephantbird.lzo.output.index", indexWhileWriting);
    Path messages = directory.resolve("messages");
    Job writeJob = Api.MAPREDUCE.createCopyJob(conf, Input.LZO.create(directory), messages);
    writeJob.setMapperClass(ToMessage.class);
    writeJob.setOutputFormatClass(outputFormat);
    Jobs.run(writeJob);
    if (!indexWhileWriting) {
      new LzoIndexer(conf).index(Jobs.toHadoopPath(messages));
    }

    Path output = directory.resolve("output");
    MultiInputFormat.setClassConf(MESSAGE, conf);
    Job readJob = Api.MAPREDUCE.createCopyJob(conf, messages, output);
    readJob.setMapperClass(FromMessage.class);
    readJob.setInputFormatClass(inputFormat);
    Jobs.run(readJob);
    Output.assertCopiedBySeveralTasks(output, "");
  }

  static final class ToMessage
      extends Mapper<LongWritable, Text, NullWritable, ProtobufWritable<EnumValueDescriptorProto>> {
    private final ProtobufWritable<EnumValueDescriptorProto> message =
        ProtobufWritable.newInstance(MESSAGE);

    @Override
    protected void map(LongWritable offset, Text row, Context context)
        throws IOException, InterruptedException {
      String[] idAndRest = row.toString().split("\t", 2);
      message.set(
          EnumValueDescriptorProto.newBuilder()
              .setNumber(Integer.parseInt(idAndRest[0]))
              .setName(idAndRest[1])
              .build());
      context.write(NullWritable.get(), message);
    }
  }

  static final class FromMessage
      extends Mapper<LongWritable, BinaryWritable<EnumValueDescriptorProto>, Text, Text> {
    @Override
    protected void map(
        LongWritable offset, BinaryWritable<EnumValueDescriptorProto> message, Context context)
        throws IOException, InterruptedException {
      context.write(
          new Text(Integer.toString(message.get().getNumber())), new Text(message.get().getName()));
    }
  }
}
