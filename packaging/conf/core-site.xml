<?xml version="1.0"?>
<!-- Merge into Hadoop's core-site.xml. If hadoop-lzo was installed, these are there already. -->
<configuration>
  <property>
    <name>io.compression.codecs</name>
    <value>com.hadoop.compression.lzo.LzoCodec,com.hadoop.compression.lzo.LzopCodec</value>
  </property>
  <property>
    <name>io.compression.codec.lzo.class</name>
    <value>com.hadoop.compression.lzo.LzoCodec</value>
  </property>
</configuration>
