<?xml version="1.0"?>
<!-- Merge into Hadoop's mapred-site.xml to compress the shuffle. -->
<configuration>
  <property>
    <name>mapreduce.map.output.compress</name>
    <value>true</value>
  </property>
  <property>
    <name>mapreduce.map.output.compress.codec</name>
    <value>com.hadoop.compression.lzo.LzoCodec</value>
  </property>
</configuration>
